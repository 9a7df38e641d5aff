package dev.trcprof.rule.gbase;

import dev.trcprof.model.Format;
import dev.trcprof.model.Source;
import dev.trcprof.rule.Claim;
import dev.trcprof.rule.Inspection;
import dev.trcprof.rule.Materiality;
import dev.trcprof.rule.Rule;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A rule that judges each run of a GBase step. The sightings of one cause make one finding. */
abstract class StepRule extends Rule {
  private final Materiality materiality = materiality();
  private final Set<StepKind> kinds = EnumSet.noneOf(StepKind.class);

  StepRule(String id, StepKind... kinds) {
    super(id, Format.GBASE);
    Collections.addAll(this.kinds, kinds);
  }

  /** Lets these rules share one pass over the steps. */
  static List<StepRule> surveying(StepRule... family) {
    List<StepRule> rules = List.of(family);
    rules.forEach(rule -> rule.collects(StepSurvey.class, limits -> new StepSurvey(rules, limits)));
    return rules;
  }

  final boolean examines(StepKind kind) {
    return kinds.contains(kind);
  }

  /** Looks at one step of its kinds. */
  abstract void examine(Site site, Observations seen);

  /** Whether it is blind without the {@code [M: …] [DC: …]} of the lines. */
  boolean needsCounters() {
    return false;
  }

  @Override
  protected final void judge(Inspection inspection) {
    if (!inspection.require(Source.Feature.PLANS)
        || (needsCounters() && !inspection.require(Source.Feature.COUNTERS))) {
      return;
    }
    StepSurvey survey = inspection.table(StepSurvey.class);
    Observations seen = survey.of(this);
    if (!survey.sawSteps()) {
      inspection.notChecked("check.needs-statement-end");
    } else if (seen.missedTooMuch(micros -> materiality.reachedBy(micros, inspection))) {
      inspection.notChecked(id() + ".needs");
    }
    for (Repeats cause : seen.causes()) {
      Claim claim = seen.claim(cause, inspection.analysis());
      // A window may hold only a part of a step.
      conclude(cause, claim, Math.min(cause.micros(), inspection.micros(claim)), inspection);
    }
  }

  /** Reports a cause that has {@code micros} of a claim, if that is material. */
  void conclude(Repeats cause, Claim claim, long micros, Inspection inspection) {
    if (materiality.reachedBy(micros, claim, inspection)) {
      cause.describeIn(inspection.report(micros).claims(claim), micros);
    }
  }
}
