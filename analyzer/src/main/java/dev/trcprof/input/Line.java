package dev.trcprof.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trcprof.model.Location;

/**
 * One line, without its terminator: a view of a block of input that never changes. A line keeps its
 * whole block alive, so whoever holds one for long holds a {@link #copy()} or a {@link #quote()}.
 *
 * <p>At least {@link Bytes#PADDING} readable bytes follow it.
 */
public final class Line {
  private final byte[] bytes;
  private final int from;
  private final int to;
  private final long number;
  private final Origin origin;

  public Line(byte[] bytes, int from, int to, long number, Origin origin) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    this.number = number;
    this.origin = origin;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public int length() {
    return to - from;
  }

  /** Its number in its source, from 1. */
  public long number() {
    return number;
  }

  public Origin origin() {
    return origin;
  }

  public boolean startsWith(Literal prefix) {
    return prefix.isAt(bytes, from, to);
  }

  /** Whether both start with the same {@code count} bytes. Both must have so many. */
  public boolean startsLike(Line other, int count) {
    return Bytes.areEqual(bytes, from, other.bytes, other.from, count);
  }

  public boolean isBlank() {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at == to;
  }

  /** A part of it, by positions in {@link #bytes()}. */
  public Line slice(int start, int end) {
    return new Line(bytes, start, end, number, origin);
  }

  /** Other bytes in the same place. */
  public Line with(byte[] content) {
    return new Line(Bytes.padded(content, 0, content.length), 0, content.length, number, origin);
  }

  /** Other bytes in the same place, each given as a character. */
  public Line withLatin(String content) {
    return with(content.getBytes(ISO_8859_1));
  }

  /** The same line, as one of this origin. */
  public Line in(Origin other) {
    return new Line(bytes, from, to, number, other);
  }

  /** One character for each byte, which shows what is ASCII and loses nothing of the rest. */
  public String latin() {
    return new String(bytes, from, length(), ISO_8859_1);
  }

  /** Stands for a line whose text may be private: a {@link #quote()} of it is its place alone. */
  public Line withoutText() {
    return slice(from, from);
  }

  /** The same line in an array of its own. */
  public Line copy() {
    return new Line(Bytes.padded(bytes, from, to), 0, length(), number, origin);
  }

  public String text() {
    return new String(bytes, from, length(), origin.charset());
  }

  /** Its place and its text. Only for a record that a grammar understood: see {@link Location}. */
  public Location quote() {
    return from == to ? place() : new Location(origin.name(), number, text());
  }

  /** Its place alone. */
  public Location place() {
    return new Location(origin.name(), number, null);
  }
}
