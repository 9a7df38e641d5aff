package dev.trcprof.input;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What stands before each line of a copy: the {@code >} of an e-mail, the file name and line number
 * of {@code grep} or {@code cat -n}, and an indent.
 *
 * @param quote the signs of quoting
 * @param file the name before each line, a character for each byte; or empty
 * @param indent the most blanks and tabs that are part of it
 */
public record Margin(String quote, String file, boolean numbered, int indent) {
  static final Margin NONE = new Margin("", "", false, 0);

  private static final int MAX_BYTES = 1024;

  /** With -A, -B or -C, grep writes dashes in place of colons. A time of day is no number. */
  private static final String NUMBER = "(?!\\d\\d:\\d\\d:\\d\\d\\.)(?:\\d++[:-]| *+\\d++\\t)";

  /** The less a name looks like a trace's, the more exactly what follows must be grep's. */
  private static final String FILE =
      "[^'\"]*\\.trc[\\w.]*(?=[:-])"
          + "|(?=[\\d./-]*+[a-zA-Z_])[\\w./-]+?(?=:|-\\d++-)"
          + "|(?:[A-Za-z]:)?[^-#:'\"*<>|=\\s][^:'\"*<>|=]*?(?=:(?!\\s)|-\\d++-)";

  /** A bullet or bold type is Markdown's, and stands before single records. */
  private static final Pattern BEFORE_RECORD =
      Pattern.compile(
          ("(?<quote>[ >]*> ?)?(?:[ \\t]*+(?<file>" + FILE + ")[:-])??")
              + ("(?<number>" + NUMBER + ")?(?<indent>[ \\t]*+)(?:[-*] )?(?:\\*\\*)?"));

  /** A record, and the margin that stood before it. */
  public record Found(Margin margin, Line record) {}

  /** The first record in a line that has nothing but a margin before it; null if there is none. */
  public static @Nullable Found find(Line line, RecordForm form) {
    byte[] bytes = line.bytes();
    int end = Math.min(line.to(), line.from() + MAX_BYTES);
    for (int at = line.from(); at < end; at++) {
      if (at == line.from() || isBreak(bytes[at - 1], bytes[at])) {
        Line rest = line.slice(at, line.to());
        Margin margin = form.startsRecord(rest) ? of(line.slice(line.from(), at).latin()) : null;
        if (margin != null) {
          return new Found(margin, rest);
        }
      }
      if (!isFiller(bytes[at])) {
        // Only a file's name can hold it, so the margin goes on at least to the end of that.
        while (at < end && bytes[at] != ':' && bytes[at] != '-') {
          at++;
        }
      }
    }
    return null;
  }

  private static boolean isFiller(byte b) {
    return Bytes.isDigit(b) || b == ' ' || b == '\t' || b == '>' || b == '*';
  }

  private static boolean isBreak(byte before, byte next) {
    return !Bytes.isDigit(before) && !(before == '>' && next == ' ');
  }

  private static @Nullable Margin of(String text) {
    Matcher margin = BEFORE_RECORD.matcher(text);
    return margin.matches()
        ? new Margin(
            requireNonNullElse(margin.group("quote"), ""),
            requireNonNullElse(margin.group("file"), ""),
            margin.group("number") != null,
            margin.group("indent").length())
        : null;
  }

  /** The line without this margin; null if it does not have it. Any line has an indent. */
  @Nullable Line strip(Line line) {
    int at = afterQuote(line);
    at = at < 0 || file.isEmpty() ? at : afterFile(line, skipBlanks(line, at, MAX_BYTES));
    at = at < 0 || !numbered ? at : afterNumber(line, at);
    return at < 0 ? null : line.slice(skipBlanks(line, at, indent), line.to());
  }

  /** Like the next two, it gives where that part of the margin ends, or -1 if the line lacks it. */
  private int afterQuote(Line line) {
    int found = matching(quote, line, line.from());
    // An empty line is quoted without the last blank.
    boolean quoted =
        found == quote.length() || (found == quote.length() - 1 && quote.endsWith(" "));
    return quoted ? line.from() + found : -1;
  }

  private int afterFile(Line line, int from) {
    int end = from + matching(file, line, from);
    return end == from + file.length() && isGrepSign(line, end) ? end + 1 : -1;
  }

  /** {@link #NUMBER}, at the speed that every line needs. */
  private static int afterNumber(Line line, int from) {
    byte[] bytes = line.bytes();
    int digits = from;
    while (digits < line.to() && bytes[digits] == ' ') {
      digits++;
    }
    int end = Bytes.endOfDigits(bytes, digits, line.to());
    boolean clock =
        end == from + 2 && from + 8 < line.to() && bytes[from + 5] == ':' && bytes[from + 8] == '.';
    boolean ofGrep = digits == from && isGrepSign(line, end) && !clock;
    return end > digits && (ofGrep || (end < line.to() && bytes[end] == '\t')) ? end + 1 : -1;
  }

  private static boolean isGrepSign(Line line, int at) {
    return at < line.to() && (line.bytes()[at] == ':' || line.bytes()[at] == '-');
  }

  /** How many of the text's first characters stand at this place. */
  private static int matching(String latin, Line line, int from) {
    int most = Math.min(latin.length(), line.to() - from);
    int count = 0;
    while (count < most && line.bytes()[from + count] == (byte) latin.charAt(count)) {
      count++;
    }
    return count;
  }

  private static int skipBlanks(Line line, int from, int most) {
    int at = from;
    while (at < Math.min(line.to(), from + most)
        && (line.bytes()[at] == ' ' || line.bytes()[at] == '\t')) {
      at++;
    }
    return at;
  }
}
