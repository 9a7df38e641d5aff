package dev.trcprof.rule.gbase;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.TimeTally;
import dev.trcprof.event.Heaviest;
import dev.trcprof.event.Step;
import dev.trcprof.model.Analysis;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Plan;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Statement;
import dev.trcprof.rule.Claim;
import dev.trcprof.rule.FindingDraft;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All the sightings of one cause: their exact sums, the worst few, and the steps that they lie in.
 */
final class Repeats {
  private static final int QUOTED = 4;

  private final Heaviest<Sighting> worst = new Heaviest<>(QUOTED);
  private final BoundedTable<Place, TimeTally> places;
  private final Set<StepKind> phases = EnumSet.noneOf(StepKind.class);
  private long count;
  private long micros;
  private long savingMicros;

  Repeats(Limits limits) {
    places = limits.table(Limit.RULE_TABLES, TimeTally::new);
  }

  void add(Sighting sighting) {
    count++;
    micros += sighting.micros();
    Long saving = sighting.savingMicros();
    savingMicros += saving == null ? sighting.micros() : saving;
    worst.offer(sighting.micros(), sighting);
    for (Step step : sighting.covered()) {
      Site site = sighting.site;
      places
          .of(new Place(site.execution().sql().id(), site.tree().shape(), step.number()))
          .add(1, step.selfMicros());
      phases.add(StepKind.of(step).phase());
    }
  }

  void merge(Repeats later) {
    count += later.count;
    micros += later.micros;
    savingMicros += later.savingMicros;
    worst.merge(later.worst);
    places.merge(later.places);
    phases.addAll(later.phases);
  }

  long micros() {
    return micros;
  }

  Sighting worst() {
    return worst.toList().get(0);
  }

  /** Their steps' time; or, where a limit dropped some of those steps, that of their phases. */
  Claim claim(Analysis analysis) {
    Map<String, List<Place>> byStatement =
        places.entries().keySet().stream().collect(Collectors.groupingBy(Place::statement));
    List<Claim> claims = new ArrayList<>();
    int found = 0;
    for (Statement statement : analysis.statements()) {
      List<Place> own = byStatement.getOrDefault(statement.id(), List.of());
      for (Plan plan : own.isEmpty() ? List.<Plan>of() : statement.plans()) {
        List<Operation> all = plan.flatten();
        long shape = HexFormat.fromHexDigitsToLong(plan.id());
        List<Operation> steps =
            own.stream()
                .filter(place -> place.shape() == shape)
                .map(place -> all.get(place.number() - 1))
                .toList();
        if (!steps.isEmpty()) {
          claims.add(Claim.steps(statement, plan, steps));
          found += steps.size();
        }
      }
    }
    return places.rest() == null && found == places.entries().size()
        ? Claim.anyOf(claims)
        : Claim.causes(name -> phases.contains(StepKind.of(name, List.of())))
            .onlyKinds(Profile.Kind.PHASE);
  }

  /**
   * Shows the arithmetic of the worst, and quotes the next few. A window may leave less at stake
   * than was seen.
   */
  void describeIn(FindingDraft finding, long stakeMicros) {
    List<Sighting> shown = worst.toList();
    Sighting first = shown.get(0);
    first.describeIn(finding.says(first.cause));
    if (count > 1) {
      finding
          .says("repeats")
          .with("otherSteps", count - 1)
          .with("otherMicros", micros - first.micros());
      shown.forEach(sighting -> finding.at(sighting.site.step().location()));
    }
    if (first.savingMicros() != null) {
      finding.saves(
          Math.round((double) savingMicros * stakeMicros / Math.max(1, micros)), "saving");
    }
  }

  private record Place(String statement, long shape, int number) {
    // Nearly every step makes one, and the methods that Java derives take several times as long.
    @Override
    public boolean equals(Object other) {
      return other instanceof Place place
          && shape == place.shape
          && number == place.number
          && statement.equals(place.statement);
    }

    @Override
    public int hashCode() {
      return 31 * (statement.hashCode() + Long.hashCode(shape)) + number;
    }
  }
}
