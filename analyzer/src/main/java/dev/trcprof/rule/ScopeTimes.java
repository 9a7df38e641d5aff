package dev.trcprof.rule;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.Tally;
import dev.trcprof.event.Context;
import dev.trcprof.event.SessionKey;
import dev.trcprof.event.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Busy time by session and action, and within those by statement and cause. */
final class ScopeTimes extends RuleCollector<ScopeTimes> {
  private final BoundedTable<Who, Sum> totals;
  private final BoundedTable<Place, Causes> places;

  private @Nullable Place lastPlace;

  // Made when first asked for, which is after the last event.
  private @Nullable Map<Scope, Long> busyByScope;
  private @Nullable Map<@Nullable String, List<Map.Entry<Place, Causes>>> byStatement;

  ScopeTimes(Limits limits) {
    totals = limits.table(Limit.SCOPES, Sum::new);
    Limits unreported = new Limits();
    places = limits.table(Limit.SCOPES, () -> new Causes(unreported));
  }

  @Override
  public void slice(Slice slice) {
    if (slice.isBusy()) {
      Place place = placeOf(slice);
      totals.of(place.who).micros += slice.micros();
      if (slice.micros() > 0) {
        places.of(place, slice.micros()).add(slice.cause(), slice.micros());
      }
    }
  }

  /** The same instance for a run of slices, which the tables then find without hashing. */
  private Place placeOf(Slice slice) {
    Context context = slice.context();
    String statement = slice.execution() == null ? null : slice.execution().sql().id();
    if (lastPlace == null || !lastPlace.who.is(context)) {
      lastPlace = new Place(new Who(context.session(), context.action()), statement);
    } else if (!Objects.equals(statement, lastPlace.statement)) {
      lastPlace = new Place(lastPlace.who, statement);
    }
    return lastPlace;
  }

  @Override
  public void merge(ScopeTimes later) {
    totals.merge(later.totals);
    places.merge(later.places);
  }

  /** Whether there is no scope smaller than the whole. */
  boolean isUndivided() {
    return totals.entries().size() < 2;
  }

  long sessions() {
    return busyMicros().keySet().stream().filter(Scope.OfSession.class::isInstance).count();
  }

  /** The busy time of each scope. */
  private Map<Scope, Long> busyMicros() {
    if (busyByScope == null) {
      Map<Scope, Long> sums = new LinkedHashMap<>();
      totals.entries().forEach((who, sum) -> who.addTo(sums, sum.micros));
      busyByScope = sums;
    }
    return busyByScope;
  }

  /** How much of a cell lies in the session of a part. */
  long microsWithin(Claim.Part part, BusyTime.Cell cell) {
    if (part.session() == null) {
      return cell.micros();
    }
    return placesOf(cell).stream()
        .filter(place -> place.getKey().who.isIn(part))
        .mapToLong(place -> place.getValue().micros(cell.cause().name()))
        .sum();
  }

  /**
   * Where some time lies, heaviest first. A part of a cell is taken to be spread as the cell is.
   */
  List<Scope.Portion> portions(Claim claim, Map<BusyTime.Cell, Long> time) {
    Map<Who, Long> byWho = new LinkedHashMap<>();
    time.forEach(
        (cell, micros) -> {
          Map<Who, Long> spread = new LinkedHashMap<>();
          for (Map.Entry<Place, Causes> place : placesOf(cell)) {
            Who who = place.getKey().who;
            long there = place.getValue().micros(cell.cause().name());
            if (there > 0 && who.isIn(claim)) {
              spread.put(who, there);
            }
          }
          Proportions.atMost(micros, spread)
              .forEach((who, part) -> byWho.merge(who, part, Long::sum));
        });
    Map<Scope, Long> sums = new LinkedHashMap<>();
    byWho.forEach((who, micros) -> who.addTo(sums, micros));
    return sums.entrySet().stream()
        .map(
            sum ->
                new Scope.Portion(
                    sum.getKey(),
                    sum.getValue(),
                    Math.max(sum.getValue(), busyMicros().getOrDefault(sum.getKey(), 0L))))
        .sorted(Comparator.comparingLong(portion -> -portion.micros()))
        .toList();
  }

  private List<Map.Entry<Place, Causes>> placesOf(BusyTime.Cell cell) {
    if (byStatement == null) {
      byStatement = new HashMap<>();
      for (Map.Entry<Place, Causes> place : places.entries().entrySet()) {
        byStatement.computeIfAbsent(place.getKey().statement, id -> new ArrayList<>()).add(place);
      }
    }
    return byStatement.getOrDefault(cell.statement(), List.of());
  }

  private record Who(SessionKey session, @Nullable String action) {
    boolean is(Context context) {
      return Objects.equals(session, context.session()) && Objects.equals(action, context.action());
    }

    boolean isIn(Claim claim) {
      for (Claim.Part part : claim.parts()) {
        if (isIn(part)) {
          return true;
        }
      }
      return false;
    }

    boolean isIn(Claim.Part part) {
      return part.session() == null || session.equals(part.session());
    }

    void addTo(Map<Scope, Long> sums, long micros) {
      sums.merge(new Scope.OfSession(session), micros, Long::sum);
      if (action != null) {
        sums.merge(new Scope.OfAction(action), micros, Long::sum);
      }
    }
  }

  private record Place(Who who, @Nullable String statement) {}

  private static final class Sum implements Tally<Sum> {
    long micros;

    @Override
    public long micros() {
      return micros;
    }

    @Override
    public void merge(Sum later) {
      micros += later.micros;
    }
  }

  /** Time by cause. A cause that is folded here is folded in the profile too, which says so. */
  private static final class Causes implements Tally<Causes> {
    private final BoundedTable<String, Sum> sums;
    private long micros;

    Causes(Limits unreported) {
      sums = unreported.table(Limit.CAUSES, Sum::new);
    }

    void add(String cause, long more) {
      micros += more;
      sums.of(cause).micros += more;
    }

    long micros(String cause) {
      Sum sum = sums.find(cause);
      return sum == null ? 0 : sum.micros;
    }

    @Override
    public long micros() {
      return micros;
    }

    @Override
    public void merge(Causes later) {
      micros += later.micros;
      sums.merge(later.sums);
    }
  }
}
