package dev.trcprof.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Looking at eight bytes at once finds what looking at each does. */
class BytesProperties {
  private static final int LENGTH = 64;

  @Property(tries = 300, seed = "7")
  void aRunOfDigitsEndsAtTheFirstOtherByteOrWithItsRange(@ForAll long seed) {
    byte[] bytes = mostlyDigits(seed);
    for (int from = 0; from <= LENGTH; from++) {
      assertThat(Bytes.endOfDigits(bytes, from, LENGTH))
          .isEqualTo(first(from, LENGTH, at -> !Bytes.isDigit(bytes[at])));
    }
  }

  @Property(tries = 300, seed = "7")
  void theFirstMarkIsAtTheFirstSuchByte(@ForAll long seed) {
    byte[] bytes = mostlyDigits(seed);
    for (int from = 0; from < LENGTH; from++) {
      long word = Bytes.word(bytes, from);
      assertThat(from + Bytes.beforeMark(Bytes.marksOf(word, '4')))
          .isEqualTo(first(from, from + Long.BYTES, at -> bytes[at] == '4'));
      assertThat(from + Bytes.beforeMark(Bytes.digitMarks(word)))
          .isEqualTo(first(from, from + Long.BYTES, at -> Bytes.isDigit(bytes[at])));
    }
  }

  private static int first(int from, int to, IntPredicate wanted) {
    return IntStream.range(from, to).filter(wanted).findFirst().orElse(to);
  }

  private static byte[] mostlyDigits(long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[LENGTH + Bytes.PADDING];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) (random.nextInt(5) == 0 ? random.nextInt() : '0' + random.nextInt(10));
    }
    return bytes;
  }
}
