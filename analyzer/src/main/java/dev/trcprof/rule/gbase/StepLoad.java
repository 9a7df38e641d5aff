package dev.trcprof.rule.gbase;

import dev.trcprof.event.Step;
import dev.trcprof.model.Counter;

/**
 * The rows that a step had to go through, as the steps beside it tell.
 *
 * @param rows 0 if they are unknown; an upper bound, where only DCs are known
 * @param keptRows the rows that a scan or a join left; for other steps, all
 */
record StepLoad(long rows, long keptRows) {
  /** The parts of a phase work on its rows. */
  static StepLoad of(Site part) {
    Site site = part.phase();
    Step phase = site.step();
    return switch (site.kind()) {
      case SMART_SCAN -> all(rowsOf(phase, Counter.TOTAL_DCS));
      case SCAN -> {
        long rows = foundRows(site);
        yield new StepLoad(
            rows,
            phase.rows() == Step.UNKNOWN ? rows : phase.counters().get(Counter.MAX_KEPT_ROWS));
      }
      case JOIN, HASH_JOIN -> {
        Step consumer = site.consumer();
        yield consumer == null
            ? all(0)
            : new StepLoad(Math.max(foundRows(site), consumer.rows()), consumer.rows());
      }
      case SORT -> {
        Step grouping = site.before(StepKind.AGGREGATION);
        yield all(grouping == null ? foundRows(site) : grouping.rows());
      }
      case AGGREGATION, MATERIALIZATION -> all(phase.rows());
      case OTHER -> all(0);
    };
  }

  boolean isKnown() {
    return rows > 0;
  }

  double rowsPerSecond(long micros) {
    return 1e6 * rows / micros;
  }

  private static StepLoad all(long rows) {
    return new StepLoad(Math.max(0, rows), Math.max(0, rows));
  }

  private static long foundRows(Site phase) {
    Step smartScan = phase.before(StepKind.SMART_SCAN);
    return smartScan == null ? 0 : rowsOf(smartScan, Counter.FOUND_DCS);
  }

  private static long rowsOf(Step smartScan, Counter dcs) {
    return Math.round((double) smartScan.counters().get(dcs) * RoundForecast.DC_ROWS);
  }
}
