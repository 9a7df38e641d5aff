package dev.trcprof.reader.shape;

import dev.trcprof.input.Bytes;
import dev.trcprof.input.Line;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A shape with a fixed width for each of its numbers. Every byte of its lines is then either known
 * or a digit, so a line is checked eight bytes at a time, and its slots need no search.
 */
final class Stencil<D> {
  private static final long ZEROS = 0x3030303030303030L;

  /** Added to a byte, these set its high bit if it is over 9, and over 0. */
  private static final long OVER_NINE = 0x7676767676767676L;

  private static final long OVER_ZERO = 0x7F7F7F7F7F7F7F7FL;

  final D decoder;
  final char[] bounds;

  /** The next stencil with this one's place in the table. */
  final @Nullable Stencil<D> next;

  /** The stencil of the line that last came after one of this. */
  @Nullable Stencil<D> follower;

  private final int length;

  /** For each word of a line: its text with zeros for the digits, and how far a byte may differ. */
  private final long[] pattern;

  Stencil(Line line, char[] bounds, D decoder, @Nullable Stencil<D> next) {
    this.decoder = decoder;
    this.bounds = bounds;
    this.next = next;
    length = line.length();
    byte[] isDigit = new byte[length + Bytes.PADDING];
    for (int slot = 0; slot < bounds.length; slot += 2) {
      Arrays.fill(isDigit, bounds[slot], bounds[slot + 1], (byte) -1);
    }
    pattern = new long[2 * (length / Long.BYTES + 1)];
    for (int word = 0; word < pattern.length / 2; word++) {
      long digits = Bytes.word(isDigit, word * Long.BYTES);
      long text = Bytes.word(line.bytes(), line.from() + word * Long.BYTES);
      pattern[2 * word] = (text & ~digits) | (ZEROS & digits);
      pattern[2 * word + 1] = (OVER_ZERO & ~digits) | (OVER_NINE & digits);
    }
  }

  /** A hash of a line that is blind to the values of its digits. */
  static int hash(Line line) {
    byte[] bytes = line.bytes();
    int at = line.from();
    long hash = line.length();
    for (int words = line.length() / Long.BYTES; words > 0; words--, at += Long.BYTES) {
      hash = Long.rotateLeft(hash, 7) + withoutDigits(Bytes.word(bytes, at));
    }
    long last = withoutDigits(Bytes.word(bytes, at)) & Bytes.firstBytes(line.to() - at);
    return (int) (Bytes.mix(Bytes.mix(hash, last), 0) >>> Integer.SIZE);
  }

  boolean fits(Line line) {
    if (line.length() != length) {
      return false;
    }
    byte[] bytes = line.bytes();
    int at = line.from();
    int last = pattern.length - 2;
    long misfits = 0;
    for (int i = 0; i < last; i += 2, at += Long.BYTES) {
      misfits |= misfits(Bytes.word(bytes, at), i);
    }
    misfits |= misfits(Bytes.word(bytes, at), last) & Bytes.firstBytes(line.to() - at);
    return (misfits & Bytes.HIGH_BITS) == 0;
  }

  private long misfits(long word, int index) {
    long difference = word ^ pattern[index];
    return (difference + pattern[index + 1]) | difference;
  }

  private static long withoutDigits(long word) {
    long others = Bytes.nonDigitMarks(word);
    return (word ^ ZEROS) & (others - (others >>> 7));
  }
}
