package dev.trcprof.rule.gbase;

import dev.trcprof.event.Step;
import dev.trcprof.model.Counter;
import dev.trcprof.model.Operation;
import dev.trcprof.rule.FindingDraft;
import dev.trcprof.rule.Threshold;
import dev.trcprof.text.Units;
import java.util.List;
import java.util.function.Consumer;

/** A selective filter for which the smart index ruled out almost no DC. */
final class SmartScanMiss extends StepRule {
  private final Threshold minDcs = threshold("dcs", Threshold.Unit.NUMBER, "100");
  private final Threshold survivors = threshold("survivors", Threshold.Unit.PERCENT, "90%");
  private final Threshold kept = threshold("kept", Threshold.Unit.PERCENT, "10%");

  SmartScanMiss() {
    super("smart-scan-miss", StepKind.SCAN);
  }

  @Override
  void examine(Site site, Observations seen) {
    Step scan = site.step();
    Step smartScan = site.index() == 0 ? null : site.siblings().get(site.index() - 1);
    if (smartScan == null
        || site.kindOf(smartScan) != StepKind.SMART_SCAN
        || !seen.canCheck(scan, !smartScan.tables().isEmpty())
        || scan.conditions().isEmpty()) {
      return;
    }
    List<Operation.Table> tables = smartScan.tables();
    if (tables.size() == 1) {
      if (isMiss(tables.get(0), scan.rows())) {
        seen.saw(
            miss(site, smartScan, tables.get(0), scan.rows(), scan.selfMicros(), finding -> {}));
      }
    } else {
      for (int i = 0; i < scan.conditions().size(); i++) {
        examineCondition(site, smartScan, i, seen);
      }
    }
  }

  /** {@code merge row num} names no table, so it is the largest that the condition went through. */
  private void examineCondition(Site site, Step smartScan, int index, Observations seen) {
    Operation.Condition condition = site.step().conditions().get(index);
    if (condition.micros() == null || condition.dcHits() == null || condition.dcReads() == null) {
      seen.canCheck(
          site.step(),
          smartScan.tables().stream().noneMatch(table -> isMiss(table, condition.rows())));
      return;
    }
    long accesses = condition.dcHits() + condition.dcReads();
    Operation.Table table = null;
    for (Operation.Table other : smartScan.tables()) {
      if (survivors.reachedBy(Units.share(accesses, scannedDcs(other)))
          && (table == null || scannedDcs(other) > scannedDcs(table))) {
        table = other;
      }
    }
    if (table != null && isMiss(table, condition.rows())) {
      Consumer<FindingDraft> which =
          finding ->
              finding
                  .says("tables")
                  .with("condition", index + 1)
                  .with("conditions", site.step().conditions().size())
                  .with("dcAccesses", accesses);
      seen.saw(miss(site, smartScan, table, condition.rows(), condition.micros(), which));
    }
  }

  private boolean isMiss(Operation.Table table, long keptRows) {
    return scannedDcs(table) > 0
        && minDcs.reachedBy((double) table.totalDcs())
        && survivors.reachedBy(Units.share(scannedDcs(table), table.totalDcs()))
        && !kept.reachedBy(keptPercent(table, keptRows));
  }

  private static Sighting miss(
      Site site,
      Step smartScan,
      Operation.Table table,
      long keptRows,
      long micros,
      Consumer<FindingDraft> more) {
    long neededDcs = Math.max(1, RoundForecast.dcsOf(keptRows));
    Consumer<FindingDraft> evidence =
        finding -> {
          finding
              .with("table", table.name())
              .with("tables", smartScan.counters().get(Counter.TABLES))
              .with("totalDcs", table.totalDcs())
              .with("foundDcs", table.foundDcs())
              .with("foundPercent", Units.share(table.foundDcs(), table.totalDcs()))
              .with("keptRows", keptRows)
              .with("keptPercent", keptPercent(table, keptRows))
              .with("neededDcs", neededDcs)
              .says(CostlySql.at(site).isPresent() ? "pattern" : "order");
          smartScan.details().stream()
              .filter(line -> line.number() == table.line())
              .forEach(line -> finding.at(line.quote()));
        };
    return new Sighting("miss", site, evidence.andThen(more))
        .inOnly(micros)
        .saving(1 - (double) neededDcs / table.foundDcs());
  }

  /** A FULL DC matches as a whole, and is not read. */
  private static long scannedDcs(Operation.Table table) {
    return table.foundDcs() - table.fullDcs();
  }

  private static double keptPercent(Operation.Table table, long keptRows) {
    return 100.0 * keptRows / table.foundDcs() / RoundForecast.DC_ROWS;
  }
}
