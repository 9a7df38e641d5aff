package dev.trcprof.aggregate;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Collector;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.ProfileTally;
import dev.trcprof.collect.Tally;
import dev.trcprof.event.Context;
import dev.trcprof.event.Slice;
import dev.trcprof.event.WallClock;
import dev.trcprof.model.Load;
import dev.trcprof.model.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time of all sessions on the wall clock, by cause and by statement. */
final class LoadTable implements Collector<LoadTable> {
  private static final int MAX_BUCKETS = 360;

  /** How many parts of statements a result holds, and how many values in all of them. */
  private static final int MAX_PARTS = 500;

  private static final int MAX_VALUES = 20_000;

  /** From 1 ms through 1 s, 1 min and 1 h to a day. Past that the width doubles. */
  private static final int[] WIDENINGS = {2, 5, 2, 5, 2, 5, 2, 5, 2, 3, 2, 5, 2, 3, 2, 3, 2, 2};

  /** What these tables fold stays in the result as a remainder, so it is no omission. */
  private final Limits limits = new Limits();

  private final BoundedTable<String, Sums> busy =
      limits.table(Limit.LOAD_CAUSES, () -> new Sums(limits));
  private final BoundedTable<String, Sums> idle =
      limits.table(Limit.LOAD_CAUSES, () -> new Sums(limits));
  private long widthMicros = 1_000;
  private int widenings;
  private long firstMicros = Long.MAX_VALUE;
  private long lastMicros = Long.MIN_VALUE;

  @Override
  public void slice(Slice slice) {
    Context context = slice.context();
    if (!context.hasWallClock()) {
      return;
    }
    long offset = context.wallOffsetMicros();
    long end = slice.endMicros() + offset;
    long start = Math.min(end, slice.startMicros() + offset);
    long last = Math.max(start, end - 1);
    if (start < firstMicros || last > lastMicros) {
      cover(start, last);
    }
    Sums cause = (slice.isBusy() ? busy : idle).of(slice.cause());
    cause.kind = slice.kind();
    Buckets time =
        slice.execution() == null || slice.micros() == 0
            ? cause.unowned
            : cause.statements.of(slice.execution().sql().id(), slice.micros());
    long bucket = Math.floorDiv(start, widthMicros);
    long placed = 0;
    for (long edge = (bucket + 1) * widthMicros; edge <= last; edge += widthMicros) {
      long before = slice.microsBefore(edge - offset);
      time.add(widthMicros, bucket++, before - placed);
      placed = before;
    }
    time.add(widthMicros, bucket, slice.micros() - placed);
    cause.counts.add(widthMicros, bucket, slice.count());
    cause.micros += slice.micros();
  }

  /** When, on its session's clock, the bucket ends that begins at or before this slice's end. */
  long endOfBucket(Slice slice) {
    Context context = slice.context();
    return context.hasWallClock()
        ? slice.endMicros()
            + widthMicros
            - Math.floorMod(context.onWall(slice.endMicros()), widthMicros)
        : Long.MAX_VALUE;
  }

  @Override
  public void merge(LoadTable later) {
    if (later.firstMicros <= later.lastMicros) {
      cover(later.firstMicros, later.lastMicros);
      busy.merge(later.busy);
      idle.merge(later.idle);
    }
  }

  /** Nothing if no time was on a wall clock. */
  @Nullable Load toLoad() {
    List<Load.Cause> causes =
        Stream.concat(causes(busy, true), causes(idle, false))
            .filter(cause -> !cause.micros().values().isEmpty())
            .sorted(
                Comparator.comparingLong((Load.Cause cause) -> -cause.micros().sum(0, MAX_BUCKETS))
                    .thenComparing(Load.Cause::name))
            .toList();
    return causes.isEmpty()
        ? null
        : new Load(
            WallClock.iso(origin() * widthMicros),
            widthMicros,
            (int) buckets(),
            withinBudget(causes));
  }

  private void cover(long fromMicros, long toMicros) {
    firstMicros = Math.min(firstMicros, fromMicros);
    lastMicros = Math.max(lastMicros, toMicros);
    while (lastMicros - firstMicros >= (MAX_BUCKETS - 1) * widthMicros) {
      widthMicros *= widenings < WIDENINGS.length ? WIDENINGS[widenings++] : 2;
    }
  }

  private long origin() {
    return Math.floorDiv(firstMicros, widthMicros);
  }

  private long buckets() {
    return Math.floorDiv(lastMicros, widthMicros) - origin() + 1;
  }

  private Stream<Load.Cause> causes(BoundedTable<String, Sums> table, boolean isBusy) {
    return Stream.concat(
        table.entries().entrySet().stream()
            .map(entry -> toCause(entry.getKey(), entry.getValue(), isBusy)),
        Stream.ofNullable(table.rest())
            .map(rest -> toCause(ProfileTally.OTHER_CAUSES, rest, isBusy)));
  }

  private Load.Cause toCause(String name, Sums sums, boolean isBusy) {
    Buckets all = new Buckets();
    all.merge(sums.unowned);
    sums.statements.all().forEach(all::merge);
    List<Load.Part> parts =
        sums.statements.heaviestFirst().stream()
            .filter(entry -> entry.getValue().micros() > 0)
            .map(entry -> new Load.Part(entry.getKey(), series(entry.getValue())))
            .toList();
    return new Load.Cause(name, sums.kind, isBusy, series(all), series(sums.counts), parts);
  }

  private Load.Series series(Buckets buckets) {
    return buckets.toSeries(widthMicros, origin());
  }

  /** Keeps the parts with the highest peaks, since one that is light in all may fill a moment. */
  private static List<Load.Cause> withinBudget(List<Load.Cause> causes) {
    IdentityHashMap<Load.Part, Long> peaks = new IdentityHashMap<>();
    List<Load.Part> parts = new ArrayList<>();
    causes.forEach(cause -> parts.addAll(cause.statements()));
    parts.forEach(part -> peaks.put(part, Collections.max(part.micros().values())));
    parts.sort(Comparator.comparing(peaks::get, Comparator.reverseOrder()));
    int kept = 0;
    int values = 0;
    for (Load.Part part : parts) {
      values += part.micros().values().size();
      if (++kept > MAX_PARTS || values > MAX_VALUES) {
        peaks.remove(part);
      }
    }
    return causes.stream()
        .map(
            cause ->
                new Load.Cause(
                    cause.name(),
                    cause.kind(),
                    cause.busy(),
                    cause.micros(),
                    cause.counts(),
                    cause.statements().stream().filter(peaks::containsKey).toList()))
        .toList();
  }

  /** One cause. */
  private static final class Sums implements Tally<Sums> {
    final BoundedTable<String, Buckets> statements;
    final Buckets unowned = new Buckets();
    final Buckets counts = new Buckets();
    Profile.Kind kind = Profile.Kind.WAIT;
    long micros;

    Sums(Limits limits) {
      statements = limits.table(Limit.LOAD_STATEMENTS, Buckets::new);
    }

    @Override
    public long micros() {
      return micros;
    }

    @Override
    public void merge(Sums later) {
      statements.merge(later.statements);
      unowned.merge(later.unowned);
      counts.merge(later.counts);
      micros += later.micros;
    }
  }
}
