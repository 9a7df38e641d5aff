package dev.trcprof.reader.gbase;

import dev.trcprof.event.Sql;
import dev.trcprof.input.Bytes;
import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.input.LineBuffer;
import dev.trcprof.input.Literal;
import dev.trcprof.model.Database;
import dev.trcprof.model.Problem;
import dev.trcprof.sql.StatementKeys;
import org.jspecify.annotations.Nullable;

/** The lines that follow {@code SQL Statement:}. */
final class StatementText {
  private static final Literal TASK = Literal.of("TID(");
  private static final int MAX_QUOTE_BYTES = 4;
  private static final int MAX_TASK_DIGITS = 20;

  private final Line first;
  private @Nullable LineBuffer lines;

  StatementText(Line first) {
    this.first = first;
  }

  void add(Line line) {
    if (lines == null) {
      lines = new LineBuffer();
      lines.append('\n', first);
    }
    lines.append('\n', line);
  }

  /** Which statement it is; null if it is too long to tell. */
  @Nullable Sql identify(StatementKeys keys, Ledger ledger) {
    if (lines != null && lines.overflowed()) {
      ledger.problem(Problem.Code.TEXT_TOO_LONG, first.number());
      return null;
    }
    Line text = lines == null ? first : lines.toLine(first);
    return new Sql(
        keys.of(text, Database.GBASE), StatementKeys.textHash(text), null, taskId(text), false, 0);
  }

  /** The digits of the hint {@code TID('196674')}, whatever a web page made of its quotes. */
  private static @Nullable String taskId(Line text) {
    byte[] bytes = text.bytes();
    for (int at = text.from(); at < text.to(); at++) {
      if (bytes[at] == 'T' && TASK.isAt(bytes, at, text.to())) {
        int from = at + TASK.length();
        int quoteLimit = Math.min(text.to(), from + MAX_QUOTE_BYTES);
        while (from < quoteLimit && !Bytes.isDigit(bytes[from])) {
          from++;
        }
        int to = Bytes.endOfDigits(bytes, from, Math.min(text.to(), from + MAX_TASK_DIGITS));
        boolean isHint = at > text.from() && (bytes[at - 1] == ' ' || bytes[at - 1] == '+');
        if (isHint && to > from) {
          return text.slice(from, to).text();
        }
      }
    }
    return null;
  }
}
