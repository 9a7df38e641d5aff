package dev.trcprof.rule.gbase;

import dev.trcprof.event.Heaviest;
import dev.trcprof.model.Profile;
import dev.trcprof.rule.Claim;
import dev.trcprof.rule.FindingDraft;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * All the sightings of one cause: their exact sums, the worst few, and the phases that they lie in.
 */
final class Repeats {
  private static final int QUOTED = 4;

  private final Heaviest<Sighting> worst = new Heaviest<>(QUOTED);
  private final Set<StepKind> phases = EnumSet.noneOf(StepKind.class);
  private long count;
  private long micros;
  private long savingMicros;

  void add(Sighting sighting) {
    count++;
    micros += sighting.micros();
    Long saving = sighting.savingMicros();
    savingMicros += saving == null ? sighting.micros() : saving;
    worst.offer(sighting.micros(), sighting);
    for (int i = 0; i < sighting.covered().size(); i++) {
      phases.add(sighting.site.kindOf(sighting.covered().get(i)).phase());
    }
  }

  void merge(Repeats later) {
    count += later.count;
    micros += later.micros;
    savingMicros += later.savingMicros;
    worst.merge(later.worst);
    phases.addAll(later.phases);
  }

  long micros() {
    return micros;
  }

  Sighting worst() {
    return worst.toList().get(0);
  }

  /** All the time of the phases that they lie in. */
  Claim phases() {
    return Claim.causes(name -> phases.contains(StepKind.of(name, List.of())))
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
}
