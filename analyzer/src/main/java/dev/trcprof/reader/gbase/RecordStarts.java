package dev.trcprof.reader.gbase;

import dev.trcprof.input.Bytes;
import dev.trcprof.input.Line;
import dev.trcprof.input.Literal;
import java.util.ArrayList;
import java.util.List;

/** Finds where records start. SQL text holds timestamps too, so not every date is one. */
final class RecordStarts {
  private static final String DATE = "0000-00-00";
  private static final String TIME = "00:00:00.0";
  private static final String CLOCK_SIGNS = "0123456789-/:.,T ";
  private static final Literal GAUGES = Literal.of("[M:");
  private static final String STATEMENT_WORDS = "SQL Statement:";
  private static final Literal STATEMENT = Literal.of(STATEMENT_WORDS);

  private RecordStarts() {}

  /** Whether the line opens with a date that a time follows, or that it was wrapped after. */
  static boolean isDated(Line line) {
    return clockEnd(line, line.from()) >= 0;
  }

  /** The cheapest test that most records pass and most other lines fail. */
  static boolean opensWithYear(Line line) {
    byte[] bytes = line.bytes();
    int from = line.from();
    return line.length() > 4 && bytes[from + 4] == '-' && Bytes.isDigit(bytes[from]);
  }

  /** Whether the line is the first bytes of a clock and no more, as at the end of a cut file. */
  static boolean isCutClock(Line line) {
    String clock = DATE + " " + TIME;
    return line.length() > 0
        && line.length() <= clock.length()
        && fits(clock.substring(0, line.length()), line, line.from());
  }

  /** Whether the line stops part-way through the words that begin a statement. */
  static boolean isCutStatement(Line line) {
    String text = line.text();
    return STATEMENT_WORDS.startsWith(text.substring(text.lastIndexOf(']') + 1).strip());
  }

  /** Where the first clock at or after {@code from} starts, or -1. */
  static int nextClock(Line line, int from) {
    byte[] bytes = line.bytes();
    for (int at = from; at + DATE.length() <= line.to(); at++) {
      if (bytes[at + 4] == '-' && clockEnd(line, at) >= 0) {
        return at;
      }
    }
    return -1;
  }

  /** Whether the gauges follow the clock at this place. */
  static boolean hasGauges(Line line, int clock) {
    return GAUGES.isAt(line.bytes(), clockEnd(line, clock), line.to());
  }

  /** The line without what is left of a clock before its gauges, such as the time of day alone. */
  static Line fromGauges(Line line) {
    int at = line.from();
    while (at < line.to() && CLOCK_SIGNS.indexOf(line.bytes()[at]) >= 0) {
      at++;
    }
    return GAUGES.isAt(line.bytes(), at, line.to()) ? line.slice(at, line.to()) : line;
  }

  /** Whether the line ends with the clock at this place. */
  static boolean endsWithClock(Line line, int clock) {
    return clockEnd(line, clock) == line.to();
  }

  /** Cuts up a line that has lost its line breaks: before each record, and before a SQL text. */
  static List<Line> split(Line line) {
    List<Line> parts = new ArrayList<>();
    int from = line.from();
    for (int at = nextClock(line, from + 1); at >= 0; at = nextClock(line, at + 1)) {
      if (hasGauges(line, at)) {
        addApartFromSql(line.slice(from, at), parts);
        from = at;
      }
    }
    addApartFromSql(line.slice(from, line.to()), parts);
    return parts;
  }

  private static void addApartFromSql(Line part, List<Line> parts) {
    int end = isDated(part) ? part.to() : part.from();
    for (int at = part.from(); at < end; at++) {
      int sql = at + STATEMENT.length();
      if (part.bytes()[at] == 'S'
          && STATEMENT.isAt(part.bytes(), at, part.to())
          && skipBlanks(part, sql) < part.to()) {
        parts.add(part.slice(part.from(), sql));
        parts.add(part.slice(skipBlanks(part, sql), part.to()));
        return;
      }
    }
    parts.add(part);
  }

  static int skipBlanks(Line line, int from) {
    int at = from;
    while (at < line.to() && (line.bytes()[at] == ' ' || line.bytes()[at] == '\t')) {
      at++;
    }
    return at;
  }

  /** Where the clock at this place and the blanks after it end, or -1 if there is none. */
  private static int clockEnd(Line line, int clock) {
    if (!fits(DATE, line, clock)) {
      return -1;
    }
    int at = skipBlanks(line, clock + DATE.length());
    if (at == line.to()) {
      return at;
    }
    if (!fits(TIME, line, at)) {
      return -1;
    }
    at += TIME.length();
    at = Bytes.endOfDigits(line.bytes(), at, line.to());
    return skipBlanks(line, at);
  }

  /** In a form, 0 stands for any digit. */
  private static boolean fits(String form, Line line, int at) {
    if (at + form.length() > line.to()) {
      return false;
    }
    for (int i = 0; i < form.length(); i++) {
      byte b = line.bytes()[at + i];
      if (form.charAt(i) == '0' ? !Bytes.isDigit(b) : b != form.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
