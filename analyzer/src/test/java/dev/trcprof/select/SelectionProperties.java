package dev.trcprof.select;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trcprof.Options;
import dev.trcprof.model.Analysis;
import dev.trcprof.model.Calls;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Statement;
import dev.trcprof.model.TrcprofException;
import dev.trcprof.model.Wait;
import dev.trcprof.testing.Fixtures;
import dev.trcprof.testing.OracleTrace;
import dev.trcprof.testing.RandomSession;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The parts of any split of a trace add up to the whole, figure by figure. */
class SelectionProperties {
  @Property(tries = 60, seed = "11")
  void adjacentWindowsAddUpToTheWhole(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 999) int permille) {
    assertWindowsAddUp(
        List.of(RandomSession.of(seed, "1.1", 6), RandomSession.of(~seed, "2.1", 3)), permille);
  }

  /** In a long trace, a second thread tracks the records. */
  @Example
  void theyAddUpInATraceThatTwoThreadsRead() {
    OracleTrace trace = RandomSession.of(1, "1.1", 1_500);
    assertThat(trace.length()).isGreaterThan(5 << 20);
    assertWindowsAddUp(List.of(trace), 900);
  }

  @Property(tries = 20, seed = "11")
  void theyAddUpForGbase(@ForAll @IntRange(min = 1, max = 999) int permille) throws IOException {
    assertWindowsAddUp(
        List.of(Files.readString(Fixtures.sample("gbase-slow-materialization.trc"))), permille);
  }

  @Property(tries = 30, seed = "11")
  void aWindowOfWholeSecondsHoldsJustThatMuch(@ForAll long seed) {
    Analysis second =
        Fixtures.analyze(
            Options.builder().from("10:00:01").to("10:00:03"), RandomSession.of(seed, "1.1", 60));

    assertThat(second.profile().totalMicros()).isEqualTo(2_000_000);
  }

  @Property(tries = 30, seed = "11")
  void allValuesOfAFilterAddUpToTheWhole(@ForAll long seed) {
    CharSequence[] traces = {RandomSession.of(seed, "1.1", 5), RandomSession.of(~seed, "2.1", 3)};
    Map<String, Long> whole = figures(Fixtures.analyze(traces));

    assertThat(sum(traces, RandomSession.ACTIONS, Options.Builder::action)).isEqualTo(whole);
    assertThat(sum(traces, RandomSession.CLIENTS, Options.Builder::clientId)).isEqualTo(whole);
    assertThat(sum(traces, List.of("1", "2.1"), Options.Builder::session)).isEqualTo(whole);
  }

  @Property(tries = 30, seed = "11")
  void requestsAddUpToBusyTimeAndStatementsToTheProfile(@ForAll long seed) {
    CharSequence[] trace = {RandomSession.of(seed, "1.1", 5)};
    Analysis whole = Fixtures.analyze(trace);
    List<String> sqlIds =
        whole.statements().stream().map(statement -> statement.sqlIds().get(0)).toList();

    assertThat(whole.sessions().get(0).requests()).isEqualTo(5);
    assertThat(sum(trace, List.of(1L, 2L, 3L, 4L, 5L), Options.Builder::request).get("total"))
        .isEqualTo(whole.profile().busyMicros());
    assertThat(
            sum(trace, sqlIds, Options.Builder::sqlId).get("total")
                + sum(trace, List.of(""), Options.Builder::sqlId).get("total"))
        .isEqualTo(whole.profile().totalMicros());
  }

  @Property(tries = 30, seed = "11")
  void aStatementWithItsRecursiveSqlKeepsItsTotalTime(@ForAll long seed) {
    OracleTrace trace = RandomSession.of(seed, "1.1", 5);
    for (Statement statement : Fixtures.analyze(trace).statements()) {
      Analysis selected =
          Fixtures.analyze(
              Options.builder().sqlId(statement.sqlIds().get(0)).withRecursive(true), trace);

      assertThat(selected.statement(statement.id()).orElseThrow().totalMicros())
          .isEqualTo(statement.totalMicros());
      assertThat(selected.profile().totalMicros() - selected.profile().micros(Profile.Kind.CLIENT))
          .isEqualTo(statement.totalMicros());
    }
  }

  private static void assertWindowsAddUp(List<CharSequence> traces, int permille) {
    CharSequence[] all = traces.toArray(CharSequence[]::new);
    Analysis whole = Fixtures.analyze(all);
    String edge = "+" + whole.sessions().get(0).spanMicros() * permille / 1_000 + "us";

    assertThat(
            sum(
                all,
                List.of(true, false),
                (options, first) -> first ? options.to(edge) : options.from(edge)))
        .isEqualTo(figures(whole));
  }

  private static <T> Map<String, Long> sum(
      CharSequence[] traces,
      List<T> values,
      BiFunction<Options.Builder, T, Options.Builder> select) {
    Map<String, Long> sum = new TreeMap<>();
    for (T value : values) {
      try {
        Analysis part = Fixtures.analyze(select.apply(Options.builder(), value), traces);
        Fixtures.assertAddsUp(part);
        figures(part).forEach((name, figure) -> sum.merge(name, figure, Long::sum));
      } catch (TrcprofException e) {
        assertThat(e).hasMessageStartingWith("nothing matches");
      }
    }
    return sum;
  }

  /** Every figure that can be added up, by name. */
  static Map<String, Long> figures(Analysis analysis) {
    Map<String, Long> figures = new TreeMap<>();
    put(figures, "", analysis.profile(), analysis.waits());
    for (Statement statement : analysis.statements()) {
      String id = statement.id() + " ";
      put(figures, id, statement.profile(), statement.waits());
      figures.put(id + "executions", statement.executions());
      figures.put(id + "totalMicros", statement.totalMicros());
      figures.put(id + "selfMicros", statement.selfMicros());
      Calls.Row calls = requireNonNullElse(statement.calls(), Calls.NONE).total();
      figures.put(id + "calls", calls.count());
      figures.put(id + "gets", calls.gets());
      figures.put(id + "elapsed", calls.elapsedMicros());
    }
    figures.values().removeIf(figure -> figure == 0);
    return figures;
  }

  private static void put(
      Map<String, Long> figures, String prefix, Profile profile, List<Wait> waits) {
    figures.put(prefix + "total", profile.totalMicros());
    figures.put(prefix + "busy", profile.busyMicros());
    for (Profile.Part part : profile.parts()) {
      figures.put(prefix + part.name(), part.micros());
      figures.put(prefix + part.name() + " count", requireNonNullElse(part.count(), 0L));
    }
    for (Wait wait : waits) {
      figures.put(prefix + wait.name() + " listed", wait.micros());
      figures.put(prefix + wait.name() + " listed count", wait.count());
    }
  }
}
