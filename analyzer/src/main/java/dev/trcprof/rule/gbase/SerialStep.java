package dev.trcprof.rule.gbase;

import dev.trcprof.event.Step;
import dev.trcprof.rule.FindingDraft;
import dev.trcprof.rule.Threshold;

/** A long step that ran on one thread. */
final class SerialStep extends StepRule {
  /** The default of {@code gbase_parallel_threshold}. */
  private static final long PARALLEL_ROWS = 10_000;

  private final Threshold time = threshold("time", Threshold.Unit.TIME, "1s");

  SerialStep() {
    super("serial-step", StepKind.values());
  }

  @Override
  void examine(Site site, Observations seen) {
    Step step = site.step();
    if (time.reachedBy((double) step.totalMicros())
        && "serial".equals(step.settings().get("algorithm"))
        && time.reachedBy((double) step.selfMicros())) {
      // A scan's rows are those that it kept, and say nothing of its input.
      boolean few =
          site.kind().countsItsInput()
              && step.rows() != Step.UNKNOWN
              && step.rows() < PARALLEL_ROWS;
      seen.saw(
          few
              ? new Sighting("few-rows", site, finding -> finding.with("rows", step.rows()))
              : new Sighting("serial", site, finding -> describe(site, finding)));
    }
  }

  private static void describe(Site site, FindingDraft finding) {
    boolean othersParallel =
        site.tree().steps().stream()
            .anyMatch(other -> "parallel".equals(other.settings().get("algorithm")));
    finding.says(othersParallel ? "alone" : "all").says("threshold-rows");
    if (site.step().rows() != Step.UNKNOWN) {
      finding.says("rows").with("rows", site.step().rows());
    }
  }
}
