package dev.trcprof.rule.gbase;

import dev.trcprof.collect.Limits;
import dev.trcprof.event.Step;
import dev.trcprof.model.Analysis;
import dev.trcprof.rule.Claim;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongPredicate;

/** What one rule saw in the steps that it was shown. */
final class Observations {
  private final Map<String, Repeats> causes = new LinkedHashMap<>();
  private final MarkedSteps steps;
  private boolean checkedAny;
  private boolean missedAny;
  private long missedMicros;

  Observations(Limits limits) {
    steps = new MarkedSteps(limits);
  }

  void saw(Sighting sighting) {
    repeatsOf(sighting.cause).add(sighting);
    for (int i = 0; i < sighting.covered().size(); i++) {
      steps.mark(sighting.site.plan(), sighting.covered().get(i), sighting.cause);
    }
  }

  /** Passes on whether a step of the rule's kind has the figures that the rule needs. */
  boolean canCheck(Step step, boolean hasFigures) {
    checkedAny |= hasFigures;
    missedAny |= !hasFigures;
    missedMicros += hasFigures ? 0 : step.totalMicros();
    return hasFigures;
  }

  /** Whether no step had the figures, or those without them hold time that matters. */
  boolean missedTooMuch(LongPredicate matters) {
    return missedAny && (!checkedAny || matters.test(missedMicros));
  }

  Collection<Repeats> causes() {
    return causes.values();
  }

  /** The time of a cause's steps; or, where a limit dropped some of them, that of their phases. */
  Claim claim(Repeats cause, Analysis analysis) {
    return steps.claim(cause.worst().cause, analysis).orElseGet(cause::phases);
  }

  void merge(Observations later) {
    later.causes.forEach((cause, repeats) -> repeatsOf(cause).merge(repeats));
    steps.merge(later.steps);
    checkedAny |= later.checkedAny;
    missedAny |= later.missedAny;
    missedMicros += later.missedMicros;
  }

  private Repeats repeatsOf(String cause) {
    return causes.computeIfAbsent(cause, unused -> new Repeats());
  }
}
