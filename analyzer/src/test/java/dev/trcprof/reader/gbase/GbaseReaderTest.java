package dev.trcprof.reader.gbase;

import static dev.trcprof.testing.Fixtures.analyze;
import static dev.trcprof.testing.GbaseTrace.GIB;
import static dev.trcprof.testing.GbaseTrace.MIB;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.trcprof.event.StepTree;
import dev.trcprof.model.Analysis;
import dev.trcprof.model.Counter;
import dev.trcprof.model.Gap;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Problem;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Session;
import dev.trcprof.model.Source;
import dev.trcprof.model.Statement;
import dev.trcprof.model.Timeline;
import dev.trcprof.model.TrcprofException;
import dev.trcprof.testing.Fixtures;
import dev.trcprof.testing.GbaseTrace;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GbaseReaderTest {
  private final GbaseTrace trace = new GbaseTrace();

  @Test
  void readsTheHeaderAndTheSession() {
    Analysis analysis = read(trace.header(42).statement("SELECT 1").sort(1_500).summary());

    assertThat(source(analysis).header())
        .isEqualTo(new Source.Header("9.5.3.27.0", "gbase", null, "report", 16L, 64 * GIB));
    assertThat(source(analysis).endedAt()).isEqualTo("2024-03-05T09:30:01.5");
    assertThat(analysis.sessions())
        .extracting(Session::id, Session::spanMicros)
        .containsExactly(tuple("42", 1_500_000L));
  }

  @Test
  void groupsStatementsByFingerprintAndKeepsTheirTaskIds() {
    trace.statement("SELECT /*+ TID('71') */ a FROM t_n1 WHERE b = 1").sort(10).summary();
    trace.statement("SELECT /*+ TID(‘72’) */ a FROM t_n2 WHERE b = 2").sort(30).summary();

    assertThat(read(trace).statements())
        .extracting(Statement::executions, Statement::totalMicros, Statement::taskIds)
        .containsExactly(tuple(2L, 40_000L, List.of("71", "72")));
  }

  @Test
  void dividesTimeIntoPhasesIdleAndUnaccounted() {
    trace.statement("SELECT 1").join(400, 0).pass(50).sort(100).summary().pass(2_000);
    Analysis analysis = read(trace.statement("SELECT a FROM t").sort(200).summary());

    assertThat(analysis.profile().parts())
        .filteredOn(part -> part.micros() > 0)
        .extracting(Profile.Part::name, Profile.Part::micros)
        .containsExactly(
            tuple("idle", 2_000_000L),
            tuple("Join", 400_000L),
            tuple("Sort", 300_000L),
            tuple("unaccounted", 50_000L));
    assertThat(analysis.gaps()).extracting(Gap::micros).containsExactly(50_000L);
  }

  @Test
  void aStepHasItsOwnCountersAndThePeaksOfTheGauges() {
    trace.statement("SELECT 1").scan(10, 500, 70, 9).begin("Sort").heaps(20 * GIB, 512 * MIB);
    trace.spill(300 * MIB).say("something").heaps(12 * GIB, 0).access(5, 2).end("END Sort. ");

    assertThat(Outline.step(read(trace), "Sort").counters())
        .contains(
            entry(Counter.DC_HITS, 5L),
            entry(Counter.DC_READS, 2L),
            entry(Counter.TEMP_BYTES, 300 * MIB),
            entry(Counter.DATA_HEAP_BYTES, 20 * GIB),
            entry(Counter.LARGE_HEAP_BYTES, 512 * MIB));
  }

  @Test
  void aLoneLineDoesNotClaimTheCountersOfItsWholeStatement() {
    trace.access(900_000, 4_000).start().pass(5_000).endMaterialization();

    assertThat(Outline.step(read(trace), "Parallel Materialization").counters())
        .doesNotContainKeys(Counter.DC_HITS, Counter.DC_READS);
  }

  @Test
  void anAggregationCarriesItsChoicesAndItsWorkers() {
    trace.statement("SELECT 1").begin("Parallel Aggregation(900 rows)").buffer(4_096, 16);
    trace.say("OP buffer big enough, do not use one-pass algorithm");
    trace.say("( 0)split by hash already(900 rows).").split(1, 300, 600);
    trace.say("( 0)BEGIN Aggregation(300 rows)").say("( 1)BEGIN Aggregation(600 rows)").pass(80);
    trace.say("( 0)END Aggregation. (time used: 0.040s)");
    trace.say("( 1)END Aggregation. (time used: 0.080s)").end("END Parallel Aggregation. ");
    Analysis analysis = read(trace);
    Operation step = Outline.step(analysis, "Parallel Aggregation");

    assertThat(analysis.profile().totalMicros()).isEqualTo(80_000);
    assertThat(source(analysis).notes()).isEmpty();
    assertThat(step.settings())
        .containsOnly(
            entry("algorithm", "parallel"),
            entry("splitType", "hash"),
            entry("buffer", "big enough"));
    assertThat(step.counters())
        .contains(entry(Counter.DEGREE, 2L), entry(Counter.BUFFER_BYTES, 4_096L));
    assertThat(step.workers())
        .containsExactly(
            new Operation.Share(0, 40_000L, 300L), new Operation.Share(1, 80_000L, 600L));
  }

  @Test
  void aMaterializationCarriesItsRounds() {
    Operation step =
        Outline.step(
            read(trace.statement("SELECT 1").materialization(4, 2, 100, 300)),
            "Parallel Materialization");

    assertThat(step.counters()).contains(entry(Counter.DEGREE, 4L));
    assertThat(step.rounds())
        .extracting(Operation.Round::rows, Operation.Round::micros, Operation.Round::dcHits)
        .containsExactly(tuple(524_288L, 100_000L, 8L), tuple(524_288L, 300_000L, 8L));
  }

  @Test
  void unknownMessagesBecomeStepsOrNotes() {
    trace.statement("SELECT 1").begin("Join").start().pass(70).say("probing 12 keys");
    trace.end("END sort merge join(12 rows)").end("END Join");
    Analysis analysis = read(trace.begin("Send 40 rows").pass(30).end("Result sent, Done. "));

    assertThat(Outline.steps(analysis))
        .isEqualTo("--\nJoin 70\n  sort merge join 70\nResult sent 30\n");
    assertThat(Outline.step(analysis, "Join").notes())
        .singleElement()
        .asString()
        .endsWith("12 keys");
    assertThat(Outline.step(analysis, "Result sent").text()).isNull();
    assertThat(source(analysis).has(Problem.Code.UNKNOWN_MESSAGE)).isTrue();
    assertThat(source(analysis).problems()).isEmpty();
  }

  @Test
  void aSummaryIsKeptAsTextAndAddsNoStep() {
    trace.statement("SELECT 1").sort(20).summary().say("total(time used: 0.020s)").line("rows: 3");
    Analysis analysis = read(trace);

    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 20\n");
    assertThat(Outline.step(analysis, "Sort").notes()).hasSize(2).endsWith("rows: 3");
  }

  @Test
  void aStepThatNeverEndsRunsToTheLastRecordAndTheTraceIsCutOff() {
    trace.statement("SELECT 1").scan(10, 1, 0, 1).begin("Join").pass(9_000).say("still here");
    Analysis analysis = read(trace);

    assertThat(Outline.steps(analysis)).isEqualTo("--\nScan 10\nJoin 9000 unfinished\n");
    assertThat(analysis.statements().get(0).is(Statement.Trait.UNFINISHED)).isTrue();
    assertThat(problems(analysis)).containsExactly(Problem.Code.TRUNCATED);
  }

  @Test
  void aKilledStatementIsUnfinishedButItsTraceIsWhole() {
    trace.statement("SELECT 1").begin("Join").pass(500).say("killed").pass(7_000);
    Analysis analysis = read(trace.statement("SELECT a FROM t").sort(5).summary());

    assertThat(Outline.steps(analysis)).isEqualTo("--\nJoin 500 unfinished\n--\nSort 5\n");
    assertThat(problems(analysis)).isEmpty();
  }

  @Test
  void aPhaseWhoseEndLineIsMissingEndsWhereTheNextBegins() {
    trace.statement("SELECT 1").begin("Smart Scan").pass(2).scan(40, 1, 0, 1).sort(5);

    assertThat(Outline.steps(read(trace))).isEqualTo("--\nSmart Scan 2\nScan 40\nSort 5\n");
  }

  @Test
  void aSubqueryInsideAScanIsItsChildAlsoWhenFiltered() {
    trace.statement("SELECT 1").smartScan(1, 1).begin("Scan").pass(100).access(4, 0);
    trace.nested(inner -> inner.smartScan(1, 1).scan(50, 3, 0, 1));
    trace.nested(inner -> inner.smartScan(1, 1).scan(60, 3, 0, 1)).end("END Scan. ");
    String tree =
        """
        --
        Smart Scan 1
        Scan 212
          Nested query 51
            Smart Scan 1
            Scan 50
          Nested query 61
            Smart Scan 1
            Scan 60
        """;

    assertThat(Outline.steps(read(trace))).isEqualTo(tree);
    assertThat(Outline.steps(analyze(GbaseTrace.filtered(trace.toString())))).isEqualTo(tree);
  }

  @Test
  void aCutAtAnyByteOfTheLastStatementIsReported() {
    String first = trace.statement("SELECT 1").sort(5).summary().toString();
    String whole = trace.statement("SELECT a FROM t").scan(9, 1, 0, 1).summary().toString();

    for (int end = first.length() + 1; end < whole.length() - 1; end++) {
      String cut = whole.substring(0, end);
      assertThat(problems(analyze(cut))).as(cut).contains(Problem.Code.TRUNCATED);
    }
  }

  @Test
  void aSummaryWithNoFinalNewlineIsNotCutOff() {
    trace.statement("SELECT 1").sort(5).summary().say("rows sent: 3");

    assertThat(problems(analyze(trace.toString().strip()))).isEmpty();
  }

  @Test
  void blankRecordsAndNearMissesAreNotesAndNoProblem() {
    trace.statement("SELECT 1").say("").say("Sort done").say("total time used: 7ms").sort(5);
    Analysis analysis = read(trace.summary().say("elapsed time").say(""));

    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 5\n");
    assertThat(Outline.step(analysis, "Sort").notes()).hasSize(5);
    assertThat(problems(analysis)).isEmpty();
  }

  @Test
  void aTornLineIsCountedAndTheRestIsRead() {
    trace.statement("SELECT 1").say("END Scan. (time used: 0.4").sort(5);
    Analysis analysis = read(trace.line("2024-03-05 09:30:00.005 [M: 6G, 0B,").summary());

    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 5\n");
    assertThat(source(analysis).lines().unrecognized()).isEqualTo(2);
    assertThat(problems(analysis)).containsExactly(Problem.Code.UNRECOGNIZED);
  }

  @Test
  void sqlThatLooksLikeRecordsStaysText() {
    String sql = "SELECT '\n2024-03-05 11:00:00.000 BEGIN Join\nEND Scan. (time used: 99.000s)\n'";
    Analysis analysis = read(trace.statement(sql).sort(5).summary());

    assertThat(analysis.statements()).extracting(Statement::sql).containsExactly(sql);
    assertThat(analysis.profile().totalMicros()).isEqualTo(5_000);
  }

  @Test
  void statementsWithNoTextStayApartAndKeepTheirIdsAcrossRuns() {
    Function<Long, List<String>> ids =
        millis -> {
          GbaseTrace run = new GbaseTrace().sort(millis * 2).pass(9).sort(millis);
          return read(run).statements().stream().map(Statement::id).toList();
        };

    assertThat(ids.apply(10L)).hasSize(2).doesNotHaveDuplicates().isEqualTo(ids.apply(70L));
  }

  @Test
  void aFallInACounterProvesAnotherStatement() {
    trace.statement("SELECT 1").scan(10, 50, 0, 1).statement("SELECT 2").access(3, 0).sort(5);
    Analysis analysis = analyze(GbaseTrace.filtered(trace.toString()));

    assertThat(Outline.steps(analysis)).isEqualTo("--\nScan 10\n--\nSort 5\n");
    assertThat(source(analysis).has(Problem.Code.BOUNDARIES_INFERRED)).isTrue();
  }

  @Test
  void aClockThatGoesBackInventsNoTime() {
    trace.statement("SELECT 1").sort(100).summary().pass(-3_600_000);
    Analysis analysis = read(trace.statement("SELECT a FROM t").sort(200).summary());

    assertThat(analysis.profile().totalMicros()).isEqualTo(300_000);
    assertThat(problems(analysis)).containsExactly(Problem.Code.CLOCK_JUMP);
  }

  @Test
  void filesJoinedEndToEndAreSeparateSessions() {
    trace.header(1).statement("SELECT 1").sort(100).summary().pass(-60_000);
    Analysis analysis = read(trace.header(2).statement("SELECT 1").sort(200).summary());

    assertThat(analysis.sessions()).extracting(Session::id).containsExactly("1", "2");
    assertThat(analysis.profile().totalMicros()).isEqualTo(300_000);
    assertThat(problems(analysis)).isEmpty();
  }

  @Test
  void theTimelineHoldsTheStepsAndTheGauges() {
    trace.statement("SELECT 1").scan(1_000, 0, 600, 1).spill(5 * MIB).sort(3_000).summary();
    Timeline timeline = read(trace).timelines().get(0);
    Map<String, List<Long>> series =
        timeline.series().stream()
            .collect(Collectors.toMap(Timeline.Series::name, Timeline.Series::values));

    assertThat(timeline.spans())
        .extracting(Timeline.Span::name, Timeline.Span::startMicros, Timeline.Span::micros)
        .containsExactly(tuple("Scan", 0L, 1_000_000L), tuple("Sort", 1_000_000L, 3_000_000L));
    assertThat(series)
        .containsOnlyKeys("dataHeapBytes", "largeHeapBytes", "peakTempBytes", "dcReads");
    assertThat(series.get("peakTempBytes")).startsWith(0L).endsWith(5 * MIB);
    assertThat(requireNonNull(series.get("dcReads")).stream().mapToLong(n -> n).sum())
        .isEqualTo(600);
  }

  @Test
  void aCoordinatorsTracePointsToTheNodes() {
    trace.header(1).statement("SELECT 1").line("=====").line("QueryPlan:").line("Step: 0");

    assertThatThrownBy(() -> read(trace))
        .isInstanceOf(TrcprofException.class)
        .hasMessageContaining("coordinator")
        .hasMessageContaining("gnode/log/gbase");
  }

  @Test
  void aHeaderAloneIsAWholeTraceOfNothing() {
    Analysis analysis = read(trace.header(1));

    assertThat(problems(analysis)).isEmpty();
    assertThat(analysis.statements()).isEmpty();
  }

  @Test
  void eachTableAndEachConditionKeepsItsOwnFigures() {
    trace.statement("SELECT 1").begin("Smart Scan").table(0, 2, 2, 0).table(1, 900, 700, 30);
    trace.end("END Smart Scan. ").begin("Scan");
    trace.say("using parallel scan").pass(10).access(2, 0).say("merge row num: 1");
    trace.say("using parallel scan").pass(1_200).access(600, 70).say("merge row num: 5000");
    Analysis analysis = read(trace.end("END Scan. "));

    assertThat(Outline.step(analysis, "Smart Scan").tables())
        .containsExactly(
            new Operation.Table("T0", 2, 2, 0, 5), new Operation.Table("T1", 900, 700, 30, 6));
    assertThat(Outline.step(analysis, "Scan").conditions())
        .containsExactly(
            new Operation.Condition(1, 10_000L, 2L, 0L, 10),
            new Operation.Condition(5_000, 1_200_000L, 600L, 70L, 12));
  }

  @Test
  void thePrefixedLinesOfAPlanAreNoUnknownMessages() {
    trace
        .say("SQL Statement:")
        .line("SELECT 1")
        .say("Execution Plan:")
        .say("T:-2 = TMP_TABLE(T:-1)");
    Analysis analysis = read(trace.say("T:-2.JOIN(T:-3)").say("Start Query Execution").sort(5));

    assertThat(source(analysis).notes()).isEmpty();
    assertThat(Outline.step(analysis, "Sort").notes()).isEmpty();
  }

  @Test
  void absurdNumbersAreSkippedAndReported() {
    trace.statement("SELECT 1").say("END Scan. (time used: 99999999999999999999.000s)");
    trace.say("merge row num: 123456789012345678901234567890");
    Analysis analysis = read(trace.line("2024-02-31 09:30:00.000 BEGIN Join").sort(5));

    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 5\n");
    assertThat(source(analysis).problems())
        .extracting(Problem::code, Problem::count)
        .containsExactly(tuple(Problem.Code.ABSURD_NUMBER, 3L));
  }

  @Test
  void anAbsurdPrefixIsReportedOnEachLineThatRepeatsIt() {
    String line = "2024-02-31 09:30:00.000 [M:  20G,   0B,D:   0B] [DC:     0,     0] BEGIN Join";
    Analysis analysis = read(trace.statement("SELECT 1").line(line).line(line).sort(5));

    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 5\n");
    assertThat(source(analysis).problems())
        .extracting(Problem::code, Problem::count)
        .containsExactly(tuple(Problem.Code.ABSURD_NUMBER, 2L));
  }

  @Test
  void aTreeIsCutAtTheLimitOfItsDepthAndKeepsItsTime() {
    trace.statement("SELECT 1");
    IntStream.range(0, 1_200).forEach(level -> trace.start().pass(5));
    IntStream.range(0, 1_200).forEach(level -> trace.pass(5).end("END layer"));
    trace.say("| ".repeat(1_100) + "END Sort. (time used: 0.000s)");

    Analysis analysis = read(trace);

    assertThat(problems(analysis)).containsExactly(Problem.Code.TOO_DEEP);
    assertThat(analysis.profile().totalMicros()).isEqualTo(12_000_000);
    assertThat(Outline.step(analysis, "layer").totalMicros()).isEqualTo(12_000_000);
  }

  @Test
  void pastTheLimitOfDepthStepsThatBeganStillTakeNoMoreThanTheClock() {
    trace.statement("SELECT 1");
    IntStream.range(0, 1_200).forEach(level -> trace.begin("layer").pass(1));
    IntStream.range(0, 1_200).forEach(level -> trace.pass(1).end("END layer"));
    Analysis analysis = read(trace.summary());

    assertThat(problems(analysis)).containsExactly(Problem.Code.TOO_DEEP);
    assertThat(analysis.profile().totalMicros()).isEqualTo(2_400_000);
    assertThat(analysis.statements().get(0).totalMicros()).isEqualTo(2_400_000);
  }

  @Test
  void stepsThatOverlapCountAsFarAsTheClockWentAndTheResultSaysSo() {
    trace.statement("SELECT 1").pass(1_000).say("END Scan. (time used: 1.000s)");
    Analysis analysis = read(trace.pass(500).say("END Sort. (time used: 0.900s)").summary());

    assertThat(analysis.profile().totalMicros()).isBetween(1_500_000L, 1_502_000L);
    assertThat(Outline.steps(analysis)).isEqualTo("--\nScan 1000\nSort 900\n");
    assertThat(source(analysis).has(Problem.Code.STEPS_OVERLAP)).isTrue();
  }

  @Test
  void aStepDuringWhichTheClockWasSetBackKeepsItsOwnTime() {
    trace.statement("SELECT 1").begin("Join").pass(-3_600_000).say("END Join(time used: 7.000s)");
    Analysis analysis = read(trace.sort(200).summary());

    assertThat(analysis.profile().micros(Profile.Kind.PHASE)).isEqualTo(7_200_000);
    assertThat(source(analysis).problems())
        .extracting(Problem::code, Problem::count)
        .containsExactly(tuple(Problem.Code.CLOCK_JUMP, 1L));
  }

  @Test
  void aStepWithMoreDetailThanIsListedSaysSoAndKeepsItsSums() {
    trace.statement("SELECT 1").begin("Smart Scan");
    IntStream.range(0, 201).forEach(table -> trace.table(table, 10, 10, 0));
    Analysis analysis = read(trace.end("END Smart Scan. ").summary());

    assertThat(Outline.step(analysis, "Smart Scan").tables()).hasSize(200);
    assertThat(Outline.step(analysis, "Smart Scan").counters())
        .containsEntry(Counter.TOTAL_DCS, 2_010L);
    assertThat(source(analysis).notes())
        .extracting(Problem::code)
        .containsExactly(Problem.Code.STEP_DETAIL_CUT);
  }

  @Test
  void countersAreLostOnlyIfNoLineHasThem() {
    String first = GbaseTrace.withoutCounters(new GbaseTrace().statement("SELECT 1").toString());

    assertThat(source(analyze(first + trace.sort(5))).recorded()).contains(Source.Feature.COUNTERS);
  }

  @Test
  void pastTheLimitOfStepsTheOuterPhasesStillCoverTheTime() {
    String inner = new GbaseTrace().nested(query -> query.start().end("END Sort. ")).toString();
    trace.statement("SELECT 1").line(inner.repeat(StepTree.MAX_STEPS)).sort(700);
    Analysis analysis = read(trace);

    assertThat(problems(analysis)).containsExactly(Problem.Code.TOO_MANY_STEPS);
    assertThat(analysis.profile().micros(Profile.Kind.PHASE)).isEqualTo(700_000);
  }

  @Test
  void aTextOverTheLimitIsLeftOutAndItsStepsAreRead() {
    Analysis analysis = read(trace.statement(("x".repeat(1 << 20) + "\n").repeat(17)).sort(5));

    assertThat(problems(analysis)).containsExactly(Problem.Code.TEXT_TOO_LONG);
    assertThat(analysis.statements().get(0).sql()).isNull();
    assertThat(Outline.steps(analysis)).isEqualTo("--\nSort 5\n");
  }

  private static Analysis read(GbaseTrace trace) {
    Analysis analysis = analyze(trace.toString());
    Fixtures.assertAddsUp(analysis);
    return analysis;
  }

  private static Source source(Analysis analysis) {
    return analysis.sources().get(0);
  }

  private static List<Problem.Code> problems(Analysis analysis) {
    return source(analysis).problems().stream().map(Problem::code).toList();
  }
}
