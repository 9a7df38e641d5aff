package dev.trcprof.aggregate;

import static java.util.Objects.requireNonNull;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Collector;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.Tally;
import dev.trcprof.collect.TimeSeries;
import dev.trcprof.event.Context;
import dev.trcprof.event.Event;
import dev.trcprof.event.Execution;
import dev.trcprof.event.Gauges;
import dev.trcprof.event.SessionKey;
import dev.trcprof.event.Slice;
import dev.trcprof.event.StepTree;
import dev.trcprof.event.WallClock;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Timeline;
import dev.trcprof.model.WaitClass;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the sessions of each source did over time. A session's later segments go with its first. */
final class Timelines implements Collector<Timelines> {
  private static final int SHOWN = 4;

  /** Sessions whose clocks are further apart than this are not on the same host. */
  private static final long SAME_CLOCK_MICROS = 86_400_000_000L;

  /** Only the longest few are ever shown, so that dropping the shortest is no omission. */
  private final BoundedTable<String, Axis> axes = new Limits().table(Limit.TIMELINES, Axis::new);

  @Override
  public void slice(Slice slice) {
    axisOf(slice.context()).add(slice);
  }

  /** The last moment, on its session's clock, of the bucket in which the latest slice ended. */
  long endOfBucket(Slice latest) {
    Axis axis = axisOf(latest.context());
    return axis.zeroMicros + axis.series.lastOfBucket(latest.endMicros() - axis.zeroMicros);
  }

  @Override
  public void gauges(Gauges gauges) {
    axisOf(gauges.context()).add(gauges);
  }

  @Override
  public void execution(Execution execution) {
    if (execution.calls() == null && execution.context().hasWallClock()) {
      axisOf(execution.context()).add(execution);
    }
  }

  @Override
  public void merge(Timelines later) {
    axes.merge(later.axes);
  }

  /** The longest few. */
  List<Timeline> toList() {
    return axes.entries().entrySet().stream()
        .filter(entry -> entry.getValue().hasSlices)
        .map(entry -> entry.getValue().toTimeline(entry.getKey()))
        .filter(timeline -> !timeline.series().isEmpty() || !timeline.spans().isEmpty())
        .sorted(Comparator.comparingLong(Timeline::spanMicros).reversed())
        .limit(SHOWN)
        .toList();
  }

  private Axis axisOf(Context context) {
    return axes.of(context.session().source());
  }

  private static final class Axis implements Tally<Axis> {
    private final TimeSeries series = new TimeSeries();
    private final TimeSeries.Track cpu = series.sums("cpu");
    private final Map<WaitClass, TimeSeries.Track> waits = new EnumMap<>(WaitClass.class);
    private @Nullable Context first;
    private long originMicros;
    private @Nullable StepTracks steps;

    /** Without any, a filter has left only the gauges. */
    private boolean hasSlices;

    /** The session of the last slice, and the time of its clock that lies at offset 0. */
    private @Nullable SessionKey session;

    private long zeroMicros;

    void add(Gauges gauges) {
      place(gauges, gauges.context());
      steps().add(gauges, zeroMicros);
    }

    void add(Execution execution) {
      StepTree tree = execution.tree();
      if (tree != null) {
        place(execution, execution.context());
        steps().add(execution, tree.roots(), 0, zeroMicros);
      }
    }

    void add(Slice slice) {
      place(slice, slice.context());
      hasSlices = true;
      long from = slice.startMicros() - zeroMicros;
      long to = slice.endMicros() - zeroMicros;
      if (slice.waited() != null) {
        waits
            .computeIfAbsent(slice.waited().type().family(), this::track)
            .over(from, to, slice.micros());
      } else if (slice.kind() == Profile.Kind.CPU) {
        cpu.over(from, to, slice.micros());
      } else {
        series.reach(to);
      }
    }

    private TimeSeries.Track track(WaitClass family) {
      return series.sums(family.id());
    }

    private StepTracks steps() {
      steps = steps == null ? new StepTracks(series) : steps;
      return steps;
    }

    @SuppressWarnings("ReferenceEquality") // a run of events shares one instance
    private void place(Event event, Context context) {
      if (context.session() == session) {
        return;
      }
      if (first == null) {
        first = context;
        originMicros = event.startMicros();
      }
      session = context.session();
      zeroMicros =
          first.hasWallClock() && context.hasWallClock()
              ? first.onWall(originMicros) - context.wallOffsetMicros()
              : originMicros;
      if (event.endMicros() < zeroMicros
          || event.startMicros() - zeroMicros > series.spanMicros() + SAME_CLOCK_MICROS) {
        zeroMicros = event.startMicros();
      }
    }

    @Override
    public long micros() {
      return series.spanMicros();
    }

    /** A source is never split between collectors, so only what is not shown is merged. */
    @Override
    public void merge(Axis later) {}

    Timeline toTimeline(String source) {
      boolean dated = first != null && first.hasWallClock();
      return series.toTimeline(
          source,
          steps == null ? List.of() : steps.spans(),
          dated ? WallClock.iso(requireNonNull(first).onWall(originMicros)) : null);
    }
  }
}
