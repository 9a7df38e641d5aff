package dev.trcprof.input;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Fixed bytes to look for in a line, compared a word at a time. */
public final class Literal {
  private final int length;
  private final long first;
  private final long firstMask;
  private final byte[] bytes;

  public Literal(byte[] source, int from, int to) {
    length = to - from;
    bytes = Bytes.padded(source, from, to);
    first = Bytes.word(bytes, 0);
    firstMask = Bytes.firstBytes(length);
  }

  public static Literal of(String ascii) {
    return new Literal(ascii.getBytes(US_ASCII), 0, ascii.length());
  }

  public int length() {
    return length;
  }

  /** Whether it stands at {@code at} in a padded range that ends at {@code to}. */
  public boolean isAt(byte[] text, int at, int to) {
    return to - at >= length
        && (Bytes.word(text, at) & firstMask) == first
        && (length <= Long.BYTES || Bytes.areEqual(text, at, bytes, 0, length));
  }
}
