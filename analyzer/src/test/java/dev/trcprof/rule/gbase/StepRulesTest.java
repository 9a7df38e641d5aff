package dev.trcprof.rule.gbase;

import static dev.trcprof.rule.gbase.Verdicts.findings;
import static dev.trcprof.rule.gbase.Verdicts.only;
import static dev.trcprof.rule.gbase.Verdicts.outcome;
import static dev.trcprof.rule.gbase.Verdicts.query;
import static dev.trcprof.rule.gbase.Verdicts.words;
import static dev.trcprof.testing.GbaseTrace.DC_ROWS;
import static dev.trcprof.testing.GbaseTrace.GIB;
import static dev.trcprof.testing.GbaseTrace.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.trcprof.model.Analysis;
import dev.trcprof.model.Check;
import dev.trcprof.model.Finding;
import dev.trcprof.model.Omission;
import dev.trcprof.model.Severity;
import dev.trcprof.testing.Fixtures;
import dev.trcprof.testing.GbaseTrace;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepRulesTest {
  @Nested
  class Spills {
    private static final String RULE = "disk-spill";

    @ParameterizedTest
    @CsvSource({
      "END Sort., gbase_buffer_sort",
      "END Parallel Aggregation., gbase_buffer_hgrby",
      "Parallel Materialization Done., gbase_buffer_result",
      "END hybrid hash join: partition(-1/1):, gbase_buffer_hj",
      "cnd(0) Done, No line shows whether",
      "END Exchange, gbase_buffer_*"
    })
    void blamesTheBufferOfThePlace(String end, String expected) {
      assertThat(words(only(query().start().pass(2_000).spill(100 * MIB).end(end), RULE)))
          .contains(expected);
    }

    @Test
    void afterTheHashJoinItIsTheRowNumbersAndOnlyThatTimeIsAtStake() {
      GbaseTrace trace = query().begin("Join").start().start().pass(3_000);
      trace.end("END hybrid hash join: partition(-1/1): ").pass(1_000).spill(400 * MIB);
      Finding finding = only(trace.end("cnd(0) Done").end("END Join"), RULE);

      assertThat(words(finding)).contains("gbase_buffer_rowset").doesNotContain("gbase_buffer_hj");
      assertThat(finding.stakeMicros()).isEqualTo(1_000_000);
    }

    @Test
    void passesJustUnderTheThreshold() {
      assertThat(findings(query().start().pass(2_000).spill(99 * MIB).end("END Sort."), RULE))
          .isEmpty();
    }

    @Test
    void aSpillBeyondAnyBufferPointsAtTheRowsInstead() {
      assertThat(words(only(query().start().pass(900_000).spill(900 * GIB).end("END Sort."), RULE)))
          .contains("group_concat_max_len")
          .doesNotContain("gbase_buffer_sort");
    }

    @Test
    void spaceThatWasTakenEarlierIsNoSpill() {
      assertThat(findings(query().spill(GIB).say("held").sort(2_000), RULE)).isEmpty();
    }

    @Test
    void aSpillThatCostsLittleTimeIsNoFinding() {
      GbaseTrace trace = query().join(9_000, 1).start().pass(400).spill(GIB).end("END Sort.");

      assertThat(findings(trace, RULE)).isEmpty();
    }

    @Test
    void isNotCheckedWithoutCounters() {
      String trace = GbaseTrace.withoutCounters(query().sort(2_000).toString());

      assertThat(outcome(trace, RULE)).isEqualTo(Check.Outcome.NOT_CHECKED);
      assertThat(outcome(trace, "cold-cache")).isEqualTo(Check.Outcome.NOT_CHECKED);
    }
  }

  @Nested
  class ColdCaches {
    private static final String RULE = "cold-cache";

    @Test
    void firesOnAStepsOwnReadsAndSaysThatAFirstRunIsCold() {
      Finding finding = only(query().scan(2_000, 3_999, 1_000, 1), RULE);

      assertThat(finding.evidence())
          .contains(entry("dcReads", 1_000L), entry("dcAccesses", 4_999L));
      assertThat(words(finding)).contains("a first run is cold");
    }

    @Test
    void passesJustUnderEitherThreshold() {
      assertThat(findings(query().scan(2_000, 4_000, 1_000, 1), RULE)).isEmpty();
      assertThat(findings(query().scan(2_000, 0, 999, 1), RULE)).isEmpty();
    }

    @Test
    void aReadForEachRowOfAMaterializationSuggestsRowStorage() {
      GbaseTrace trace =
          query().beginMaterialization(500, DC_ROWS, 0).pass(8_000).access(1_000, 3_000);
      Finding finding = only(trace.endMaterialization(), RULE);

      assertThat(words(finding)).contains("GROUPED");
      assertThat(finding.savingMicros()).isEqualTo(6_000_000);
    }

    @Test
    void theReadsOfAnEarlierStepDoNotCount() {
      assertThat(findings(query().scan(10, 0, 5_000, 1).join(9_000, 100), RULE)).isEmpty();
    }
  }

  @Nested
  class SmartScans {
    private static final String RULE = "smart-scan-miss";

    @Test
    void firesWhenNearlyAllDcsAreScannedForFewRows() {
      assertThat(only(scan(100, 90, 9 * DC_ROWS - 1), RULE).evidence())
          .contains(entry("foundDcs", 90L), entry("neededDcs", 9L), entry("operation", "Scan"));
    }

    @Test
    void passesJustUnderEachThreshold() {
      assertThat(findings(scan(100, 89, 10), RULE)).isEmpty();
      assertThat(findings(scan(100, 90, 9 * DC_ROWS), RULE)).isEmpty();
      assertThat(findings(scan(99, 99, 10), RULE)).isEmpty();
    }

    @Test
    void anUnfilteredTableIsNoMiss() {
      GbaseTrace trace = query().smartScan(500, 500).begin("Scan").pass(2_000).end("END Scan. ");

      assertThat(findings(trace, RULE)).isEmpty();
    }

    @Test
    void theRowsOfASmallTableAreNotHeldAgainstALargeOne() {
      assertThat(findings(twoTables(2), RULE)).isEmpty();
      assertThat(words(only(twoTables(902), RULE))).contains("names no table");
    }

    @Test
    void ofSeveralConditionsOnlyTheSelectiveOneIsAtStake() {
      GbaseTrace trace = query().begin("Smart Scan").table(0, 900, 900, 0).table(1, 200, 200, 0);
      trace.end("END Smart Scan. ").begin("Scan");
      trace.say("using parallel scan").pass(5_000).access(900, 0).say("merge row num: 40000000");
      trace.say("using parallel scan").pass(2_000).access(200, 0).say("merge row num: 70000");
      Finding finding = only(trace.end("END Scan. "), RULE);

      assertThat(finding.evidence())
          .contains(entry("table", "T1"), entry("condition", 2L), entry("foundDcs", 200L));
      assertThat(finding.stakeMicros()).isEqualTo(2_000_000);
      assertThat(finding.savingMicros()).isEqualTo(2_000_000 * (200 - 2) / 200);
    }

    @Test
    void loadingInOrderIsNotAdvisedForALeadingWildcard() {
      GbaseTrace trace = new GbaseTrace().statement("SELECT a FROM t WHERE b LIKE '%x%'");

      assertThat(words(only(trace.smartScan(100, 100).scan(2_000, 100, 0, 5), RULE)))
          .contains("starts with a wildcard")
          .doesNotContain("Load the table sorted");
    }

    @Test
    void theStakeIsExactPastTheLimitOnStatementsWithPlans() {
      GbaseTrace trace = new GbaseTrace();
      for (int i = 0; i < 6_000; i++) {
        trace.statement("SELECT c" + i + " FROM t").smartScan(100, 100).scan(20, 100, 0, 1);
      }

      assertThat(only(trace, RULE).stakeMicros()).isEqualTo(120_000_000);
    }

    @Test
    void isNotCheckedInAFilteredTrace() {
      assertThat(outcome(GbaseTrace.filtered(scan(100, 100, 1).toString()), RULE))
          .isEqualTo(Check.Outcome.NOT_CHECKED);
    }

    private static GbaseTrace scan(long totalDcs, long foundDcs, long keptRows) {
      return query().smartScan(totalDcs, foundDcs).scan(2_000, foundDcs, 0, keptRows);
    }

    private static GbaseTrace twoTables(long scannedDcs) {
      GbaseTrace trace = query().begin("Smart Scan").table(0, 2, 2, 0).table(1, 900, 900, 0);
      return trace.end("END Smart Scan. ").scan(2_000, scannedDcs, 0, 1);
    }
  }

  @Nested
  class AggregationBuffers {
    private static final String RULE = "aggregation-buffer";

    @Test
    void firesWhenTheGroupsDoNotFitAndSuggestsASize() {
      GbaseTrace trace = end(begin(4_194_304).sample(4_194_304, 1_000, 800).spill(200 * MIB));

      assertThat(words(only(trace, RULE))).contains("SET gbase_buffer_hgrby=134217728");
      assertThat(findings(trace, "disk-spill")).isEmpty();
    }

    @Test
    void passesWhenHalfOfTheRowsJustFit() {
      assertThat(findings(end(begin(2_000_000).sample(2_000_000, 1_000, 1_000)), RULE)).isEmpty();
      assertThat(findings(end(begin(2_000_001).sample(2_000_001, 1_000, 1_000)), RULE)).hasSize(1);
    }

    @Test
    void fewGroupsFitAnyway() {
      assertThat(findings(end(begin(900_000_000).sample(900_000_000, 200_000, 5_000)), RULE))
          .isEmpty();
    }

    @Test
    void withNoSampleItFiresUnlessTheServerFoundAnotherWay() {
      assertThat(words(only(end(begin(9_000_000)), RULE)))
          .contains("SET gbase_buffer_hgrby=288358400", "_gbase_parallel_aggr_mode=2");
      assertThat(findings(end(begin(9_000_000).split(2)), RULE)).isEmpty();
      assertThat(
              findings(
                  end(begin(9_000_000).say("OP buffer big enough, do not use one-pass algorithm")),
                  RULE))
          .isEmpty();
      assertThat(words(only(end(begin(900_000_000).spill(GIB)), RULE))).contains("limit of 4G");
    }
  }

  @Nested
  class AggregationSplits {
    private static final String RULE = "aggregation-split";

    @Test
    void firesOnRoundRobinWithManyDistinctKeys() {
      assertThat(words(only(end(begin(9_000).sample(9_000, 1_000, 501).split(2)), RULE)))
          .contains("_gbase_parallel_aggr_mode")
          .doesNotContain("gcluster_delayed_group_by_optimize");
      assertThat(words(only(end(begin(9_000).sample(9_000, 1_000, 990).split(2)), RULE)))
          .contains("gcluster_delayed_group_by_optimize");
    }

    @Test
    void firesOnOneLargeHashBlock() {
      assertThat(only(end(begin(400).split(1, 33, 301, 33, 33)), RULE).evidence())
          .contains(entry("maxBlockRows", 301L), entry("meanBlockRows", 100L));
    }

    @Test
    void passesAtBothThresholds() {
      assertThat(findings(end(begin(9_000).sample(9_000, 1_000, 500).split(2)), RULE)).isEmpty();
      assertThat(findings(end(begin(400).split(1, 34, 300, 33, 33)), RULE)).isEmpty();
    }

    @Test
    void firesOnAHashOfFewGroups() {
      assertThat(words(only(end(begin(9_000).sample(9_000, 1_000, 99).split(1)), RULE)))
          .contains("try 2 (round-robin)");
      assertThat(findings(end(begin(9_000).sample(9_000, 1_000, 100).split(1)), RULE)).isEmpty();
    }

    @Test
    void firesWhenTheNextStepShowsThatTheSampleMisjudgedTheGroups() {
      assertThat(words(only(hashedInto(400), RULE)))
          .contains("only 400 groups", "_gbase_parallel_aggr_mode=2");
      assertThat(findings(hashedInto(270_000), RULE)).isEmpty();
      assertThat(findings(hashedInto(10), RULE)).as("a LIMIT").isEmpty();
    }

    private static GbaseTrace hashedInto(long rows) {
      GbaseTrace trace = end(begin(900_000).sample(900_000, 1_000, 300).split(1));
      return trace.beginMaterialization(rows, DC_ROWS, 1).endMaterialization();
    }

    @Test
    void groupingThatMergesNothingIsPointedOutUnlessItIsTheSecondStage() {
      Finding finding = only(end(begin(900_000).sample(900_000, 1_000, 1_000).split(1)), RULE);
      GbaseTrace second =
          new GbaseTrace()
              .statement("SELECT a FROM `gctmpdb`._tmp_1 GROUP BY a")
              .begin("Parallel Aggregation(900000 rows)");

      assertThat(finding.severity()).isEqualTo(Severity.INFO);
      assertThat(words(finding)).contains("gcluster_delayed_group_by_optimize");
      assertThat(findings(end(second.sample(900_000, 1_000, 1_000).split(1)), RULE)).isEmpty();
    }

    @Test
    void unevenRoundRobinBlocksAreNormal() {
      assertThat(findings(end(begin(400).sample(400, 100, 2).split(2, 370, 10, 10, 10)), RULE))
          .isEmpty();
    }
  }

  @Nested
  class SerialSteps {
    private static final String RULE = "serial-step";

    @Test
    void firesAtOneSecond() {
      assertThat(words(only(serial(query(), 1_000), RULE))).contains("gbase_parallel_execution");
      assertThat(findings(serial(query(), 999), RULE)).isEmpty();
    }

    @Test
    void besideParallelStepsItSuspectsThePool() {
      assertThat(words(only(serial(query().scan(10, 1, 0, 1), 2_000), RULE)))
          .contains("parallel execution is on");
    }

    @Test
    void underTheParallelThresholdItIsSerialByDesignAndTheAdviceLowersThat() {
      GbaseTrace trace = query().begin("Materialization(3000 rows, page size: 65536)").pass(4_000);

      assertThat(words(only(trace.end("Serial Materialization Done. "), RULE)))
          .contains("serial by design", "gbase_parallel_threshold below 3000")
          .doesNotContain("gbase_parallel_execution");
    }

    @Test
    void manyShortSerialStepsAreNoFinding() {
      GbaseTrace trace = query();
      IntStream.range(0, 400).forEach(run -> serial(trace, 4).statement("SELECT a FROM t"));

      assertThat(findings(trace, RULE)).isEmpty();
    }

    private static GbaseTrace serial(GbaseTrace trace, long millis) {
      return trace.start().pass(millis).end("END Serial Aggregation. ");
    }
  }

  @Nested
  class FanOuts {
    private static final String RULE = "join-fan-out";

    @Test
    void firesPastTenTimesTheLargestTableAndCoversTheStepThatTakesTheRows() {
      Finding finding = only(joinedInto(1_000 * DC_ROWS), RULE);

      assertThat(finding.stakeMicros()).isEqualTo(10_000_000);
      assertThat(finding.savingMicros()).isEqualTo(9_800_000);
      assertThat(findings(joinedInto(200 * DC_ROWS), RULE)).isEmpty();
    }

    private static GbaseTrace joinedInto(long rows) {
      GbaseTrace trace = query().begin("Smart Scan").table(0, 3, 3, 0).table(1, 900, 20, 0);
      return trace.end("END Smart Scan. ").join(6_000, 23).aggregation(4_000, rows, 2);
    }
  }

  @Nested
  class Paces {
    private static final String RULE = "step-pace";

    @Test
    void aSlowScanNamesItsSlowestCondition() {
      GbaseTrace trace = query().smartScan(900, 50).begin("Scan");
      trace.say("using parallel scan").pass(100).say("merge row num: 3000000");
      trace.say("using parallel scan").pass(9_900).say("merge row num: 2000000");

      assertThat(words(only(trace.end("END Scan. "), RULE)))
          .contains("327,680 rows a second", "Condition 2 of 2 took 9.900 s");
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        value = {
          "SELECT a FROM t WHERE b LIKE '%x' | Scan | starts with a wildcard | WARNING",
          "SELECT a FROM t WHERE b REGEXP 'x+' | Scan | regular expression | WARNING",
          "SELECT a FROM t WHERE b LIKE 'x%' | Scan | costly for each row | INFO",
          "SELECT COUNT(DISTINCT a) FROM t | Aggregation | gbase_buffer_distgrby | WARNING",
          "SELECT GROUP_CONCAT(a) FROM t | Aggregation | group_concat_max_len | WARNING",
          "SELECT SUM(a) FROM t WHERE b LIKE '%x' | Aggregation | long string keys | INFO"
        })
    void aSlowStepIsAWarningWhenTheTextHoldsACauseOfItsKind(
        String sql, String slow, String cause, Severity severity) {
      GbaseTrace trace = new GbaseTrace().statement(sql).smartScan(50, 50);
      trace.scan(slow.equals("Scan") ? 9_000 : 100, 50, 0, 3_000_000);
      Finding finding =
          only(trace.aggregation(slow.equals("Scan") ? 100 : 9_000, 3_000_000, 2), RULE);

      assertThat(words(finding)).contains(cause);
      assertThat(finding.severity()).isEqualTo(severity);
    }

    @Test
    void theFewMillisecondsOfATinyStepAreNoSlowPace() {
      GbaseTrace trace = query();
      IntStream.range(0, 400)
          .forEach(run -> trace.aggregation(4, 20, 2).statement("SELECT a FROM t"));

      assertThat(findings(trace, RULE)).isEmpty();
    }

    @Test
    void twoMillionRowsASecondAreNormal() {
      assertThat(findings(query().aggregation(2_000, 4_000_000, 2), RULE)).isEmpty();
      assertThat(findings(query().aggregation(2_001, 4_000_000, 2), RULE)).hasSize(1);
    }
  }

  @Nested
  class NonHashJoins {
    private static final String RULE = "non-hash-join";

    @Test
    void firesOnALongConditionWithNoHashJoinAlsoWhenFiltered() {
      GbaseTrace trace = join();

      assertThat(only(trace, RULE).stakeMicros()).isEqualTo(9_000_000);
      assertThat(findings(GbaseTrace.filtered(trace.toString()), RULE)).hasSize(1);
    }

    @Test
    void passesAHashJoinAndAQuickPace() {
      assertThat(findings(query().join(9_000, 1), RULE)).isEmpty();
      assertThat(findings(join().aggregation(100, 18_000_000, 2), RULE)).isEmpty();
    }

    @Test
    void passesWhereGrepHasDroppedTheEndLines() {
      assertThat(findings(query().start().pass(9_000).end("cnd(0) Done"), RULE)).isEmpty();
    }

    private static GbaseTrace join() {
      return query().begin("Join").start().pass(9_000).end("cnd(0) Done").end("END Join");
    }
  }

  @Nested
  class RepeatedSubqueries {
    private static final String RULE = "repeated-subquery";

    @Test
    void firesAtAHundredRunsWithTheirTimeAtStake() {
      assertThat(only(scanWithSubquery(100), RULE).stakeMicros()).isEqualTo(100 * 21_000);
      assertThat(findings(scanWithSubquery(99), RULE)).isEmpty();
    }

    private static GbaseTrace scanWithSubquery(int runs) {
      GbaseTrace trace = query().smartScan(1, 1).begin("Scan").pass(300);
      IntStream.range(0, runs)
          .forEach(run -> trace.nested(inner -> inner.smartScan(3, 3).scan(20, 3, 0, 1)));
      return trace.end("END Scan. ");
    }
  }

  @Nested
  class Inserts {
    private static final String RULE = "small-inserts";

    @Test
    void firesAtAThousandAndExplainsTheirUnaccountedTime() {
      assertThat(only(inserts(1_000, 1), RULE).stakeMicros()).isEqualTo(30_000_000);
      assertThat(findings(inserts(1_000, 1), "unaccounted-time")).isEmpty();
      assertThat(findings(inserts(999, 1), RULE)).isEmpty();
    }

    @Test
    void passesBatches() {
      assertThat(findings(inserts(1_000, 100), RULE)).isEmpty();
    }

    private static GbaseTrace inserts(int statements, int rows) {
      GbaseTrace trace = new GbaseTrace();
      String sql = "INSERT INTO t VALUES (1)" + ",(2)".repeat(rows - 1);
      IntStream.range(0, statements).forEach(run -> trace.statement(sql).pass(30).summary());
      return trace;
    }
  }

  @Test
  void aStepThatRanAtANormalPaceBeforeIsStillBlamedForItsSlowRun() {
    GbaseTrace trace = query().aggregation(1_000, 10_000_000, 2);
    trace.statement("SELECT a FROM t").aggregation(4_000, 1_000, 2);

    assertThat(only(trace, "step-pace").stakeMicros()).isEqualTo(4_000_000);
  }

  @Test
  void pastTheLimitOnStatementsWithPlansNoFindingFallsShortOfTheProfile() {
    GbaseTrace trace = new GbaseTrace();
    for (int i = 0; i < 6_000; i++) {
      trace.statement("SELECT c" + i + " FROM t").aggregation(20, 1_000, 2).join(20, 1);
    }
    Analysis analysis = Fixtures.analyze(trace.toString());

    assertThat(analysis.findings())
        .extracting(Finding::rule, Finding::stakeMicros)
        .containsExactly(tuple("step-pace", 120_000_000L));
    assertThat(analysis.omissions()).extracting(Omission::what).contains("statement-detail");
  }

  @Nested
  class Memory {
    private static final String RULE = "memory-pressure";

    @Test
    void firesAtThreeQuartersAndDoesNotBlameTheQuery() {
      assertThat(words(only(query().heaps(38 * GIB, 10 * GIB).sort(2_000), RULE)))
          .contains("48 GiB of 64 GiB", "not of this query");
    }

    @Test
    void passesJustUnderTheThreshold() {
      assertThat(findings(query().heaps(37 * GIB, 10 * GIB).sort(2_000), RULE)).isEmpty();
    }

    @Test
    void aFullCacheAloneIsNormal() {
      assertThat(findings(query().heaps(52 * GIB, 200 * MIB).sort(2_000), RULE)).isEmpty();
    }

    @Test
    void isNotCheckedWithoutTheHeader() {
      assertThat(outcome(new GbaseTrace().heaps(60 * GIB, 9 * GIB).sort(2_000).toString(), RULE))
          .isEqualTo(Check.Outcome.NOT_CHECKED);
    }
  }

  /** An aggregation whose buffer holds a million rows. */
  private static GbaseTrace begin(long rows) {
    return query().begin("Parallel Aggregation(" + rows + " rows)").buffer(32_000_000, 32);
  }

  private static GbaseTrace end(GbaseTrace aggregation) {
    return aggregation.pass(2_000).end("END Parallel Aggregation. ");
  }
}
