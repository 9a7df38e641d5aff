package dev.trcprof.rule.oracle;

import dev.trcprof.event.Sql;
import dev.trcprof.model.Analysis;
import dev.trcprof.model.Calls;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Statement;
import dev.trcprof.model.WaitClass;
import dev.trcprof.rule.Claim;
import dev.trcprof.rule.Inspection;
import dev.trcprof.rule.Materiality;
import dev.trcprof.rule.waits.Waits;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions that several rules ask about statements. */
public final class Statements {
  private static final Pattern APPEND =
      Pattern.compile(
          "/\\*\\+[^*]*\\b(APPEND|APPEND_VALUES|SYS_DL_CURSOR)\\b", Pattern.CASE_INSENSITIVE);
  private static final Pattern DIRECT_STEP =
      Pattern.compile("LOAD AS SELECT|DIRECT LOAD|INDEX BUILD|SORT CREATE INDEX");

  private static final Pattern VALUES =
      Pattern.compile(
          "^[^()]*(\\([^()]*\\))?\\s*\\bvalues\\b(?!.*\\bselect\\b)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /** PL/SQL writes its SQL in capitals, so a V$ view in capitals is no sign of Oracle's own. */
  private static final Pattern OWN_TABLE = Pattern.compile("(?<!\\bG?V)\\$");

  private Statements() {}

  /** The statements that users can change: neither Oracle's own nor a sum of many. */
  public static Stream<Statement> ofApplication(Analysis analysis) {
    return analysis.statements().stream()
        .filter(statement -> statement.calls() != null && !statement.is(Statement.Trait.FOLDED))
        .filter(statement -> !isInternal(statement));
  }

  /** Whether Oracle wrote it. People work as SYS too, but not on tables with a $ in their names. */
  public static boolean isInternal(Statement statement) {
    String sql = statement.sql();
    return statement.is(Statement.Trait.RECURSIVE)
        && sql != null
        && (isSampling(sql)
            || (statement.is(Statement.Trait.SYS) && OWN_TABLE.matcher(sql).find()));
  }

  /** Whether it is a query that the optimizer runs for dynamic statistics. */
  public static boolean isSampling(@Nullable String sql) {
    return sql != null && (sql.contains("OPT_DYN_SAMP") || sql.contains("DS_SVC"));
  }

  public static Calls calls(Statement statement) {
    return Objects.requireNonNullElse(statement.calls(), Calls.NONE);
  }

  /** What the overall totals hold beyond the statements, as in an excerpt of a report. */
  static Calls unlisted(Analysis analysis) {
    Calls all = analysis.totals() == null ? Calls.NONE : analysis.totals().calls();
    Calls listed =
        analysis.statements().stream().map(Statements::calls).reduce(Calls.NONE, Calls::plus);
    return new Calls(
        beyond(all.parse(), listed.parse()),
        beyond(all.execute(), listed.execute()),
        beyond(all.fetch(), listed.fetch()));
  }

  private static Calls.Row beyond(Calls.Row all, Calls.Row listed) {
    ToLongFunction<ToLongFunction<Calls.Row>> rest =
        figure -> Math.max(0, figure.applyAsLong(all) - figure.applyAsLong(listed));
    return new Calls.Row(
        rest.applyAsLong(Calls.Row::count),
        rest.applyAsLong(Calls.Row::cpuMicros),
        rest.applyAsLong(Calls.Row::elapsedMicros),
        rest.applyAsLong(Calls.Row::disk),
        rest.applyAsLong(Calls.Row::query),
        rest.applyAsLong(Calls.Row::current),
        rest.applyAsLong(Calls.Row::rows),
        rest.applyAsLong(Calls.Row::misses));
  }

  /** The part of a claim that compiling can have taken: CPU, and waits for the shared pool. */
  public static Claim compiling(Claim claim) {
    return claim
        .onlyKinds(Profile.Kind.CPU, Profile.Kind.UNACCOUNTED)
        .plus(claim.onlyCauses(event -> WaitClass.of(event) == WaitClass.CONCURRENCY));
  }

  /** The part of a claim that is work on blocks, and no wait for anyone else. */
  static Claim working(Claim claim) {
    return claim
        .onlyKinds(Profile.Kind.CPU, Profile.Kind.UNACCOUNTED)
        .plus(claim.onlyCauses(Waits.about("single-read", "multi-read", "batched-read")));
  }

  /** Whether it writes above the high water mark. A plan shows it; without one, the text may. */
  public static boolean loadsDirectly(Statement statement) {
    String sql = String.valueOf(statement.sql());
    return Set.of("create", "alter").contains(Sql.verb(statement.sql()))
        || statement.operations().anyMatch(step -> DIRECT_STEP.matcher(step.name()).lookingAt())
        || (statement.plans().isEmpty() && APPEND.matcher(sql).find());
  }

  static boolean isInsertOfValues(Statement statement) {
    return Sql.verb(statement.sql()).equals("insert")
        && VALUES.matcher(String.valueOf(statement.sql())).find();
  }

  static long getsPerExecution(Statement statement) {
    return runs(statement).gets() / Math.max(1, statement.executions());
  }

  /** Whether an execution needs far more gets than one that finds its row by an index. */
  static boolean isCostly(Statement statement) {
    return getsPerExecution(statement) >= 100;
  }

  /** Its execute and fetch calls together. */
  public static Calls.Row runs(Statement statement) {
    return calls(statement).execute().plus(calls(statement).fetch());
  }

  /** The client waits under 1 s that a profile holds. */
  public static long roundTripMicros(Profile profile) {
    long pauses = profile.totalMicros() - profile.busyMicros() - profile.micros(Profile.Kind.IDLE);
    return Math.max(0, profile.micros(Profile.Kind.CLIENT) - pauses);
  }

  /** Whether a time is material once sleeps are set aside, behind which a script can hide it. */
  public static boolean isMaterialAwake(
      long micros, Materiality materiality, Inspection inspection) {
    Profile profile = inspection.analysis().profile();
    long awakeMicros = profile.busyMicros() - WaitSum.of(profile, RecursiveSql::isSleep).micros();
    return materiality.reachedBy(micros, awakeMicros);
  }
}
