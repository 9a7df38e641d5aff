package dev.trcprof.rule.gbase;

import dev.trcprof.event.Step;
import dev.trcprof.model.Counter;
import dev.trcprof.rule.FindingDraft;
import dev.trcprof.rule.Threshold;
import dev.trcprof.text.Units;
import java.util.function.Consumer;

/** A step that found much of its data on disk and not in the DC cache. */
final class ColdCache extends StepRule {
  private static final long SCATTERED_ROWS_PER_READ = 10;

  private final Threshold share = threshold("disk-share", Threshold.Unit.PERCENT, "20%");
  private final Threshold minReads = threshold("reads", Threshold.Unit.NUMBER, "1000");

  ColdCache() {
    super("cold-cache", StepKind.values());
  }

  @Override
  public boolean confirmed() {
    return true;
  }

  @Override
  void examine(Site site, Observations seen) {
    Step step = site.step();
    if (!minReads.reachedBy((double) step.counters().get(Counter.DC_READS))) {
      return;
    }
    long reads = step.self(Counter.DC_READS);
    long accesses = reads + step.self(Counter.DC_HITS);
    double percent = Units.share(reads, accesses);
    if (minReads.reachedBy((double) reads) && share.exceededBy(percent)) {
      // Reading a DC for each handful of rows is the price of columns, whatever the cache holds.
      boolean scattered =
          site.kind() == StepKind.MATERIALIZATION
              && step.rows() > 0
              && step.rows() < reads * SCATTERED_ROWS_PER_READ;
      Consumer<FindingDraft> evidence =
          finding -> {
            finding
                .with("dcReads", reads)
                .with("dcAccesses", accesses)
                .with("diskPercent", percent);
            if (scattered) {
              finding.says("scattered").with("rows", step.rows());
            }
          };
      seen.saw(new Sighting("cold", site, evidence).saving(percent / 100));
    }
  }

  @Override
  boolean needsCounters() {
    return true;
  }
}
