package dev.trcprof.input;

import dev.trcprof.model.Problem;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into numbered lines, without decoding them. It takes LF, CRLF or CR as their end,
 * turns no-break spaces into blanks, skips lines over the limit, and treats a failed read as the
 * end. All that it finds wrong goes into the ledger.
 */
final class LineCutter implements LineSource {
  /** A line this long is taken to be endless, and so to be the end of the input. */
  private static final long ENDLESS_BYTES = 4L << 30;

  private static final int BLOCK_BYTES = 64 << 10;
  private static final String NO_BREAK_SPACE = "\u00a0";

  private final InputStream in;
  private final Origin origin;
  private final Ledger ledger;
  private final CharsetDecoder validator;

  private byte[] block = newBlock(0);
  private int position;
  private int limit;
  private long count;
  private long bytesRead;
  private long headHash;
  private boolean coloured;
  private boolean bareReturns;
  private boolean exhausted;
  private long unterminated = -1;

  LineCutter(InputStream in, Origin origin, Ledger ledger) {
    this.in = in;
    this.origin = origin;
    this.ledger = ledger;
    this.validator = origin.charset().newDecoder();
  }

  Origin origin() {
    return origin;
  }

  long count() {
    return count;
  }

  long bytesRead() {
    return bytesRead;
  }

  long likeness() {
    return Bytes.mix(headHash, bytesRead);
  }

  boolean isUnterminated(Line line) {
    return line.number() == unterminated;
  }

  @Override
  public @Nullable Line next() {
    while (true) {
      // A newline is kept at the limit, so this loop needs no other bound.
      byte[] bytes = block;
      int end = position;
      long seen = 0;
      long newlines;
      for (; ; end += Long.BYTES) {
        long word = Bytes.word(bytes, end);
        newlines = Bytes.marksOf(word, '\n');
        seen |= word;
        if (newlines != 0) {
          break;
        }
      }
      end += Bytes.beforeMark(newlines);
      if (end < limit) {
        return take(end, end + 1, (seen & Bytes.HIGH_BITS) != 0);
      }
      if (exhausted) {
        if (position == limit) {
          return null;
        }
        unterminated = count + 1;
        return take(limit, limit, true);
      }
      refill();
    }
  }

  private Line take(int end, int next, boolean mayBeForeign) {
    int from = position;
    int to = end;
    while (to > from && block[to - 1] == '\r') {
      to--;
    }
    position = next;
    Line line = new Line(block, from, to, ++count, origin);
    Line plain = mayBeForeign ? checked(line) : line;
    return coloured ? GrepColours.strip(plain) : plain;
  }

  /** The slow path, for lines that are not all ASCII. */
  private Line checked(Line line) {
    try {
      String text = validator.decode(ByteBuffer.wrap(block, line.from(), line.length())).toString();
      if (text.contains(NO_BREAK_SPACE)) {
        return line.with(text.replace(NO_BREAK_SPACE, " ").getBytes(origin.charset()));
      }
    } catch (CharacterCodingException e) {
      ledger.problem(Problem.Code.ENCODING, count);
    }
    return line;
  }

  /** Starts a new block with the unfinished line, and leaves the old one to the lines in it. */
  private void refill() {
    int kept = limit - position;
    if (kept > Lines.MAX_BYTES) {
      skipLongLine();
      return;
    }
    int capacity = Math.min(kept + Math.max(kept, BLOCK_BYTES), Lines.MAX_BYTES + 1);
    byte[] next = newBlock(capacity);
    System.arraycopy(block, position, next, 0, kept);
    block = next;
    position = 0;
    limit = kept;
    fill(capacity);
  }

  private void skipLongLine() {
    ledger.rejected(Problem.Code.LINE_TOO_LONG, ++count);
    block = newBlock(BLOCK_BYTES);
    long skipped = 0;
    do {
      skipped += BLOCK_BYTES;
      if (skipped > ENDLESS_BYTES) {
        exhausted = true;
        ledger.problem(Problem.Code.TRUNCATED, count);
      }
      position = 0;
      limit = 0;
      fill(BLOCK_BYTES);
      while (block[position] != '\n') {
        position++;
      }
    } while (position == limit && !exhausted);
    position = Math.min(position + 1, limit);
  }

  private void fill(int capacity) {
    boolean first = bytesRead == 0;
    int kept = limit;
    Problem.Code fault = null;
    try {
      while (limit < capacity && !exhausted) {
        int read = in.read(block, limit, capacity - limit);
        exhausted = read < 0;
        limit += Math.max(read, 0);
        bytesRead += Math.max(read, 0);
      }
    } catch (IOException e) {
      exhausted = true;
      fault = e instanceof EOFException ? Problem.Code.TRUNCATED : Problem.Code.READ_ERROR;
    }
    block[limit] = '\n';
    if (first) {
      Line head = new Line(block, 0, limit, 1, origin);
      coloured = GrepColours.areIn(head);
      bareReturns = BareReturns.divide(head);
      headHash = Bytes.hash(block, 0, limit);
    }
    if (bareReturns) {
      BareReturns.toNewlines(block, kept, limit);
    }
    if (fault != null) {
      ledger.problem(fault, count + 1 + newlinesAhead());
    }
  }

  private long newlinesAhead() {
    return IntStream.range(position, limit).filter(at -> block[at] == '\n').count();
  }

  private static byte[] newBlock(int capacity) {
    byte[] block = new byte[capacity + Bytes.PADDING];
    block[0] = '\n';
    return block;
  }
}
