package dev.trcprof.reader.shape;

import dev.trcprof.input.Bytes;
import dev.trcprof.input.Line;
import dev.trcprof.input.Literal;
import java.util.stream.IntStream;

/** A line with its slots taken out: fixed text, a slot, fixed text, and so on. */
final class Shape<D> {
  final D decoder;

  /** Whether all its slots are numbers, so that stencils can be made of it. */
  final boolean isNumeric;

  private final Literal[] texts;
  private final boolean[] isWord;

  Shape(Literal[] texts, boolean[] isWord, D decoder) {
    this.texts = texts;
    this.isWord = isWord;
    this.decoder = decoder;

    isNumeric = IntStream.range(0, isWord.length).noneMatch(slot -> isWord[slot]);
  }

  /** Room for where its slots start and end, in pairs. */
  char[] newBounds() {
    return new char[2 * isWord.length];
  }

  /** Whether the line has this shape. If it has, {@code bounds} says where its slots are. */
  boolean fits(Line line, char[] bounds) {
    byte[] bytes = line.bytes();
    int at = line.from();
    int to = line.to();
    for (int slot = 0; texts[slot].isAt(bytes, at, to); slot++) {
      at += texts[slot].length();
      if (slot == isWord.length) {
        return at == to;
      }
      int start = isWord[slot] ? at : skipBlanks(bytes, at, to);
      at = endOfSlot(bytes, start, to, isWord[slot]);
      if (at == start) {
        break;
      }
      bounds[2 * slot] = (char) (start - line.from());
      bounds[2 * slot + 1] = (char) (at - line.from());
    }
    return false;
  }

  static int skipBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  /** Where a run of digits ends or, for a word, of letters and digits. */
  static int endOfSlot(byte[] bytes, int from, int to, boolean isWord) {
    int at = Bytes.endOfDigits(bytes, from, to);
    while (isWord && at < to && (Bytes.isDigit(bytes[at]) || Bytes.isLetter(bytes[at]))) {
      at++;
    }
    return at;
  }
}
