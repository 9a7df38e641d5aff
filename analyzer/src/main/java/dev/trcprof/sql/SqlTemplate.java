package dev.trcprof.sql;

import dev.trcprof.event.StatementKey;
import dev.trcprof.input.Bytes;
import dev.trcprof.input.Line;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * A text that was lexed once, with holes where other digits or other plain strings would give the
 * same tokens and the same fingerprint. A text that fits it needs no lexing.
 */
final class SqlTemplate {
  private static final Pattern RADIX = Pattern.compile("0[xXbB]");
  private static final int MAX_NAME_BYTES = 128;

  /** Its fixed parts, one after another. */
  private final byte[] text;

  /** The length of each part. A hole follows all but the last. */
  private final int[] lengths;

  private final boolean[] isString;
  final StatementKey key;

  private SqlTemplate(byte[] text, int[] lengths, boolean[] isString, StatementKey key) {
    this.text = text;
    this.lengths = lengths;
    this.isString = isString;
    this.key = key;
  }

  /**
   * A hash that most texts of one template share: it passes over what is in single quotes, and over
   * digits but those of a name that starts with a letter, outside comments. It only says where to
   * look.
   */
  static long hint(Line sql) {
    byte[] bytes = sql.bytes();
    int end = Math.min(sql.to(), sql.from() + 4096);
    long hash = 0;
    boolean inComment = false;
    for (int at = sql.from(); at < end; ) {
      long word = Bytes.word(bytes, at);
      long marks = Bytes.digitMarks(word) | Bytes.marksOf(word, '\'') | Bytes.marksOf(word, '*');
      int plain = Math.min(end - at, Bytes.beforeMark(marks));
      if (plain > 0) {
        hash = Bytes.mix(hash, word & Bytes.firstBytes(plain));
        at += plain;
      } else if (bytes[at] == '\'') {
        do {
          at++;
        } while (at < end && bytes[at] != '\'');
        at++;
      } else if (bytes[at] == '*') {
        inComment =
            bytes[at + 1] != '/' && (inComment || (at > sql.from() && bytes[at - 1] == '/'));
        hash = Bytes.mix(hash, bytes[at++]);
      } else {
        int digitsEnd = Bytes.endOfDigits(bytes, at, end);
        if (!inComment && followsName(sql, at)) {
          hash = Bytes.mix(hash, Bytes.hash(bytes, at, digitsEnd));
        }
        at = digitsEnd;
      }
    }
    return hash;
  }

  private static boolean followsName(Line sql, int at) {
    byte[] bytes = sql.bytes();
    boolean name = false;
    for (int before = at - 1; before >= Math.max(sql.from(), at - MAX_NAME_BYTES); before--) {
      if (bytes[before] == '_' || Bytes.isLetter(bytes[before])) {
        name = bytes[before] != '_';
      } else if (!Bytes.isDigit(bytes[before])) {
        break;
      }
    }
    return name;
  }

  boolean fits(Line sql) {
    byte[] bytes = sql.bytes();
    int at = sql.from();
    int to = sql.to();
    for (int hole = 0, part = 0;
        to - at >= lengths[hole] && Bytes.areEqual(bytes, at, text, part, lengths[hole]);
        part += lengths[hole++]) {
      at += lengths[hole];
      if (hole == isString.length) {
        return at == to;
      }
      int start = at;
      if (isString[hole]) {
        while (at < to && isPlain(bytes[at])) {
          at++;
        }
      } else {
        at = Bytes.endOfDigits(bytes, at, to);
        if (at == start) {
          break;
        }
      }
    }
    return false;
  }

  private static boolean isPlain(int c) {
    return c != '\'' && c != '\\';
  }

  /** Makes a template from the tokens of a text. */
  static final class Builder {

    private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private final List<Integer> lengths = new ArrayList<>();
    private final BitSet strings = new BitSet();
    private final StringBuilder text = new StringBuilder();

    void add(SqlToken token, boolean anyDigits) {
      String written = token.text();
      IntPredicate plain = SqlTemplate::isPlain;
      if (token.kind() == SqlToken.Kind.STRING
          && written.length() >= 2
          && written.startsWith("'")
          && written.endsWith("'")
          && written.substring(1, written.length() - 1).chars().allMatch(plain)) {
        text.append('\'');
        hole(true);
        text.append('\'');
      } else if (anyDigits && token.kind() != SqlToken.Kind.STRING && !isRadixLiteral(token)) {
        addWithHolesForDigits(written);
      } else {
        text.append(written);
      }
    }

    SqlTemplate build(StatementKey key) {
      boolean[] isString = new boolean[lengths.size()];
      strings.stream().forEach(hole -> isString[hole] = true);
      endText();
      return new SqlTemplate(
          Bytes.padded(parts.toByteArray(), 0, parts.size()),
          lengths.stream().mapToInt(length -> length).toArray(),
          isString,
          key);
    }

    /** In {@code 0x1F}, other digits would make other tokens. */
    private static boolean isRadixLiteral(SqlToken token) {
      return token.kind() == SqlToken.Kind.NUMBER && RADIX.matcher(token.text()).lookingAt();
    }

    private void addWithHolesForDigits(String written) {
      boolean inDigits = false;
      for (int at = 0; at < written.length(); at++) {
        char c = written.charAt(at);
        boolean digit = c >= '0' && c <= '9';
        if (!digit) {
          text.append(c);
        } else if (!inDigits) {
          hole(false);
        }
        inDigits = digit;
      }
    }

    private void hole(boolean string) {
      strings.set(lengths.size(), string);
      endText();
    }

    private void endText() {
      byte[] bytes = IdText.bytesOf(text.toString());
      parts.writeBytes(bytes);
      lengths.add(bytes.length);
      text.setLength(0);
    }
  }
}
