package dev.trcprof.reader.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.input.Bytes;
import dev.trcprof.input.Line;
import dev.trcprof.input.Literal;
import dev.trcprof.reader.TraceReader;
import dev.trcprof.reader.shape.ShapeCache;
import dev.trcprof.reader.shape.Slots;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a whole record on one line into its numbers. */
final class RecordDecoder {
  private static final long SECOND_MICROS = 1_000_000;
  private static final long[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000};
  private static final Literal CONDITION = Literal.of("cnd(");
  private static final int MAX_CONDITION_BYTES = 200;

  private final ShapeCache<Layout> shapes;
  private final Slots slots;

  /** The 16 bytes of {@code 2024-03-05 09:30}, and the time that they stand for. */
  private final long[] minuteText = new long[2];

  private long minuteMicros;

  // The latest gauges, and the start of a line that they were read from.
  private Readings readings = Readings.ofClock(TraceRecord.ABSENT);
  private @Nullable Line readLine;
  private int readLength;

  /** Whether a number of the record in hand is out of range. */
  private boolean absurd;

  RecordDecoder(int cachedShapes) {
    shapes = new ShapeCache<>(RecordDecoder::opensNumber, cachedShapes, LayoutParser::parse);
    slots = shapes.slots();
  }

  Layout layoutOf(Line line) {
    return line.length() > ShapeCache.MAX_RECORD_BYTES
        ? Layout.unreadable(false)
        : shapes.decode(line);
  }

  /**
   * The record of the line whose layout was asked for last, or null if one of its numbers cannot be
   * real. The layout must have a message.
   */
  @Nullable TraceRecord read(Line line, Layout layout) {
    Layout.Prefix prefix = layout.prefix();
    absurd = false;
    TraceRecord record =
        new TraceRecord(
            line, requireNonNull(layout.message()), prefix.bars(), readings(line, prefix));
    if (prefix.workerSlot() >= 0) {
      record.worker = count(prefix.workerSlot());
    }
    if (layout.isTimed()) {
      long seconds = atMost(layout.secondsSlot(), TraceReader.MAX_MICROS / SECOND_MICROS);
      record.usedMicros = seconds * SECOND_MICROS + millionths(layout.secondsSlot() + 1);
    }
    List<Integer> figureSlots = layout.figureSlots();
    if (!figureSlots.isEmpty()) {
      record.figures = new long[figureSlots.size()];
      for (int i = 0; i < record.figures.length; i++) {
        record.figures[i] = count(figureSlots.get(i));
      }
    }
    return absurd ? null : record;
  }

  /** Many lines start with the very bytes of the one before. */
  private Readings readings(Line line, Layout.Prefix prefix) {
    Layout.Gauges gauges = prefix.gauges();
    if (gauges == null) {
      return Readings.ofClock(prefix.dated() ? clockMicros(line) : TraceRecord.ABSENT);
    }
    int length = slots.end(gauges.hitsSlot() + 1);
    if (length != readLength || readLine == null || !line.startsLike(readLine, length)) {
      readings =
          new Readings(
              prefix.dated() ? clockMicros(line) : TraceRecord.ABSENT,
              bytes(gauges.dataHeap()),
              bytes(gauges.largeHeap()),
              bytes(gauges.temp()),
              count(gauges.hitsSlot()),
              count(gauges.hitsSlot() + 1));
      readLine = line;
      readLength = absurd ? 0 : length;
    }
    return readings;
  }

  /** Nearly every record starts with the same day, hour and minute as the one before. */
  private long clockMicros(Line line) {
    long first = Bytes.word(line.bytes(), line.from());
    long second = Bytes.word(line.bytes(), line.from() + Long.BYTES);
    if (first != minuteText[0] || second != minuteText[1] || slots.end(4) != 2 * Long.BYTES) {
      minuteMicros = minuteMicros();
      boolean reusable = !absurd && slots.end(4) == 2 * Long.BYTES;
      minuteText[0] = reusable ? first : 0;
      minuteText[1] = second;
    }
    return minuteMicros + atMost(5, 60) * SECOND_MICROS + millionths(6);
  }

  private long minuteMicros() {
    try {
      long seconds =
          LocalDateTime.of(
                  (int) atMost(0, 9999),
                  (int) atMost(1, 12),
                  (int) atMost(2, 31),
                  (int) atMost(3, 23),
                  (int) atMost(4, 59))
              .toEpochSecond(ZoneOffset.UTC);
      absurd |= seconds < 0;
      return seconds * SECOND_MICROS;
    } catch (DateTimeException e) {
      absurd = true;
      return 0;
    }
  }

  private long bytes(Layout.Size size) {
    long whole = slots.number(size.slot());
    absurd |= (double) whole * size.unitBytes() > TraceReader.MAX_COUNT;
    return whole * size.unitBytes()
        + (size.fractional() ? millionths(size.slot() + 1) * size.unitBytes() / 1_000_000 : 0);
  }

  /** The digits after a decimal point. */
  private long millionths(int slot) {
    int digits = slots.length(slot);
    long value = count(slot);
    for (; digits > 6; digits--) {
      value /= 10;
    }
    return value * POWERS_OF_TEN[6 - digits];
  }

  private long count(int slot) {
    return atMost(slot, TraceReader.MAX_COUNT);
  }

  private long atMost(int slot, long limit) {
    long value = slots.number(slot);
    absurd |= value > limit;
    return value;
  }

  /** The digits of {@code T1} and of {@code cnd(1, 0)} are parts of names. */
  private static boolean opensNumber(byte[] bytes, int lineStart, int at) {
    if (at > lineStart && bytes[at] != ' ' && isInWord(bytes[at - 1])) {
      return false;
    }
    int list = at;
    while (list > Math.max(lineStart, at - MAX_CONDITION_BYTES) && isInList(bytes[list - 1])) {
      list--;
    }
    int name = list - CONDITION.length();
    return name < lineStart || !CONDITION.isAt(bytes, name, list);
  }

  private static boolean isInWord(byte b) {
    return Bytes.isLetter(b) || Bytes.isDigit(b) || b == '_';
  }

  private static boolean isInList(byte b) {
    return Bytes.isDigit(b) || b == ',' || b == ' ';
  }
}
