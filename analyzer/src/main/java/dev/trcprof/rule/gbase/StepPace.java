package dev.trcprof.rule.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.event.Step;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Severity;
import dev.trcprof.rule.Claim;
import dev.trcprof.rule.FindingDraft;
import dev.trcprof.rule.Inspection;
import dev.trcprof.rule.Threshold;
import dev.trcprof.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prices each step by its rows: at a normal pace its time is expected, and at a slow one it is not.
 */
final class StepPace extends StepRule {
  private static final String NORMAL = "normal-";

  /** A scan or a join that keeps less than this share of many rows does not fit its result. */
  private static final double FITTING_PERCENT = 10;

  private static final long MANY_ROWS = 100 * RoundForecast.DC_ROWS;

  /** Starting a step can take this long, however few its rows. */
  private static final long START_MICROS = 10_000;

  /** Only in a step this long is the statement's text searched for a cause. */
  private static final long LONG_MICROS = 1_000_000;

  /** Made once, since nearly every step is one or the other. */
  private static final Map<StepKind, String> NORMAL_CAUSES = causes(NORMAL);

  private static final Map<StepKind, String> SLOW_CAUSES = causes("slow-");

  private final Threshold pace = threshold("rows-per-second", Threshold.Unit.NUMBER, "2000000");

  StepPace() {
    super("step-pace", StepKind.values());
  }

  @Override
  void examine(Site site, Observations seen) {
    Step step = site.step();
    StepKind kind = site.kind();
    long micros = step.selfMicros();
    if (micros == 0 || kind == StepKind.OTHER) {
      return;
    }
    StepLoad load = StepLoad.of(site);
    if (!seen.canCheck(step, load.isKnown())) {
      return;
    }
    if (pace.reachedBy(load.rowsPerSecond(micros))) {
      if (fits(site, load)) {
        seen.saw(
            new Sighting(
                requireNonNull(NORMAL_CAUSES.get(kind)),
                site,
                remark -> addPace(step, load, remark)));
      }
    } else if (micros > START_MICROS) {
      Optional<CostlySql> suspect = micros < LONG_MICROS ? Optional.empty() : CostlySql.at(site);
      String cause = suspect.map(CostlySql::id).orElse(requireNonNull(SLOW_CAUSES.get(kind)));
      seen.saw(
          new Sighting(cause, site, finding -> describe(step, load, suspect.isPresent(), finding)));
    }
  }

  @Override
  void conclude(Repeats cause, Claim claim, long micros, Inspection inspection) {
    Sighting heaviest = cause.worst();
    if (heaviest.cause.startsWith(NORMAL)) {
      heaviest.addEvidenceTo(inspection.expected(claim, heaviest.cause).stake(micros));
    } else {
      super.conclude(cause, claim, micros, inspection);
    }
  }

  private static boolean fits(Site site, StepLoad load) {
    Step step = site.step();
    boolean wasteful = Units.share(load.keptRows(), load.rows()) < FITTING_PERCENT;
    // Columns vary too much for one pace: only its own rounds show that a large one kept up.
    boolean unproven = site.kind() == StepKind.MATERIALIZATION && step.rounds().isEmpty();
    return !(load.rows() >= MANY_ROWS && (wasteful || unproven))
        && !step.is(Operation.Trait.UNFINISHED);
  }

  private void describe(Step step, StepLoad load, boolean hasSuspect, FindingDraft finding) {
    // The pace is certain, but its cause is at best suggested.
    addPace(step, load, hasSuspect ? finding.unproven() : finding.severity(Severity.INFO));
    finding
        .with("normalRowsPerSecond", Math.round(pace.value()))
        .saysIf(!hasSuspect && "hash".equals(step.settings().get("splitType")), "hashed");
    List<Operation.Condition> conditions = step.conditions();
    conditions.stream()
        .filter(condition -> conditions.size() > 1 && condition.micros() != null)
        .max(Comparator.comparing(condition -> requireNonNull(condition.micros())))
        .ifPresent(
            slowest ->
                finding
                    .says("condition")
                    .with("condition", conditions.indexOf(slowest) + 1)
                    .with("conditions", conditions.size())
                    .with("conditionMicros", (long) requireNonNull(slowest.micros()))
                    .with("keptRows", slowest.rows()));
  }

  private static void addPace(Step step, StepLoad load, FindingDraft draft) {
    draft
        .with("rows", load.rows())
        .with("rowsPerSecond", Math.round(load.rowsPerSecond(step.selfMicros())));
  }

  private static Map<StepKind, String> causes(String prefix) {
    return Stream.of(StepKind.values())
        .collect(Collectors.toMap(kind -> kind, kind -> prefix + kind.phase().id()));
  }
}
