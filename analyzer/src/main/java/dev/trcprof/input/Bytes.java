package dev.trcprof.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads byte arrays eight bytes at a time. */
public final class Bytes {
  /** The spare bytes that follow every line, so that a word can be read at any of its positions. */
  public static final int PADDING = 16;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long ONES = 0x0101010101010101L;

  /** The high bit of each byte of a word, which is where a mark stands. */
  public static final long HIGH_BITS = ONES << 7;

  private Bytes() {}

  /** The eight bytes from {@code at} on, the first in the lowest bits. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** A mask that keeps a word's first {@code count} bytes. */
  public static long firstBytes(int count) {
    return count >= Long.BYTES ? -1L : (1L << (count * Byte.SIZE)) - 1;
  }

  /** Marks the first byte of a word that is {@code wanted}, and perhaps any after it. */
  public static long marksOf(long word, char wanted) {
    long difference = word ^ (ONES * wanted);
    return (difference - ONES) & ~difference & HIGH_BITS;
  }

  /** Marks each byte of a word that is a digit. */
  public static long digitMarks(long word) {
    return nonDigitMarks(word) ^ HIGH_BITS;
  }

  /** Marks each byte of a word that is no digit. */
  public static long nonDigitMarks(long word) {
    long difference = word ^ (ONES * '0');
    return (((difference & ~HIGH_BITS) + ONES * (0x7F - 9)) | difference) & HIGH_BITS;
  }

  /** How many bytes come before the first mark: eight, if there is none. */
  public static int beforeMark(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Where the run of digits that starts a padded range ends. */
  public static int endOfDigits(byte[] bytes, int from, int to) {
    int at = from;
    int digits = Long.BYTES;
    while (digits == Long.BYTES && at < to) {
      digits = beforeMark(nonDigitMarks(word(bytes, at)));
      at += digits;
    }
    return Math.min(at, to);
  }

  /** A copy of a range, with zeros as its padding. */
  public static byte[] padded(byte[] bytes, int from, int to) {
    byte[] copy = new byte[to - from + PADDING];
    System.arraycopy(bytes, from, copy, 0, to - from);
    return copy;
  }

  /** Whether two padded ranges hold the same. For short ones, this is faster than the JDK. */
  public static boolean areEqual(byte[] one, int at, byte[] other, int otherAt, int length) {
    long differences = 0;
    int done = 0;
    for (; length - done > Long.BYTES; done += Long.BYTES) {
      differences |= word(one, at + done) ^ word(other, otherAt + done);
    }
    long last = word(one, at + done) ^ word(other, otherAt + done);
    return (differences | (last & firstBytes(length - done))) == 0;
  }

  /** A 64-bit hash of a padded range. */
  public static long hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = mix(hash, word(bytes, at) & firstBytes(to - at));
    }
    return hash;
  }

  /** Takes one more value into a hash. */
  public static long mix(long hash, long value) {
    long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  public static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  public static boolean isLetter(byte b) {
    int lower = b | 0x20;
    return lower >= 'a' && lower <= 'z';
  }
}
