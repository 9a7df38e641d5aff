package dev.trcprof.rule.plan;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.Tally;
import dev.trcprof.event.CallSums;
import dev.trcprof.event.Execution;
import dev.trcprof.event.ReportedStatement;
import dev.trcprof.event.Sql;
import dev.trcprof.event.StepTree;
import dev.trcprof.model.Calls;
import dev.trcprof.model.Location;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Plan;
import dev.trcprof.rule.RuleCollector;
import dev.trcprof.rule.common.Runs;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For each statement, the executions of each of its plans, whether they wrote row sources or not.
 */
final class PlanUsages extends RuleCollector<PlanUsages> {
  private final BoundedTable<String, OfStatement> statements;

  PlanUsages(Limits limits) {
    statements =
        limits.table(
            Limit.RULE_TABLES, () -> new OfStatement(limits.table(Limit.PLANS, Usage::new)));
  }

  /** A plan is known by its hash, which every call carries, or else by the shape of its tree. */
  record PlanKey(long hash, long shape) {
    // Each execution makes one, and the methods that Java derives take several times as long.
    @Override
    public boolean equals(Object other) {
      return other instanceof PlanKey key && hash == key.hash && shape == key.shape;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(hash ^ shape);
    }

    String name() {
      return hash != 0 ? Long.toString(hash) : HexFormat.of().toHexDigits(shape);
    }

    boolean isOf(Plan plan) {
      return hash != 0 ? Objects.equals(plan.planHash(), hash) : plan.id().equals(name());
    }
  }

  @Override
  public void execution(Execution execution) {
    CallSums calls = execution.calls();
    if (!execution.ran()
        || execution.isUnfinished()
        || (calls != null && execution.sql().isDictionaryAt(calls.depth()))) {
      return;
    }
    long micros = execution.totalMicros() - (calls == null ? 0 : calls.parseMicros());
    Usage plan =
        usage(execution.sql(), calls == null ? 0 : calls.planHash(), execution.tree(), micros);
    if (plan != null && plan.add(1, micros, Runs.rows(execution))) {
      plan.slowest = execution.location();
      plan.binds = Runs.binds(execution.binds());
    }
  }

  @Override
  public void reported(ReportedStatement section) {
    long executions = section.calls().execute().count();
    if (executions == 0 || section.sql().isDictionaryAt(section.depth())) {
      return;
    }
    Calls.Row runs = section.calls().execute().plus(section.calls().fetch());
    Usage plan = usage(section.sql(), section.planHash(), section.plan(), runs.elapsedMicros());
    if (plan != null && plan.add(executions, runs.elapsedMicros(), runs.rows())) {
      plan.slowest = section.location();
    }
  }

  private @Nullable Usage usage(Sql sql, long planHash, @Nullable StepTree tree, long micros) {
    if (planHash != 0) {
      return statements.of(sql.id(), micros).plans.of(new PlanKey(planHash, 0));
    }
    boolean ran = tree != null && !tree.steps().get(0).traits().contains(Operation.Trait.PREDICTED);
    return ran && tree != null
        ? statements.of(sql.id(), micros).plans.of(new PlanKey(0, tree.shape()))
        : null;
  }

  @Override
  public void merge(PlanUsages later) {
    statements.merge(later.statements);
  }

  boolean isEmpty() {
    return statements.entries().isEmpty();
  }

  /** The plans of a statement. If some have a hash, a tree with none is one of them again. */
  Map<PlanKey, Usage> of(String statement) {
    OfStatement known = statements.find(statement);
    Map<PlanKey, Usage> plans =
        known == null ? new HashMap<>() : new LinkedHashMap<>(known.plans.entries());
    if (plans.keySet().stream().anyMatch(key -> key.hash != 0)) {
      plans.keySet().removeIf(key -> key.hash == 0);
    }
    return plans;
  }

  private record OfStatement(BoundedTable<PlanKey, Usage> plans) implements Tally<OfStatement> {
    @Override
    public long micros() {
      return plans.micros();
    }

    @Override
    public void merge(OfStatement later) {
      plans.merge(later.plans);
    }
  }

  /** The executions of one plan. */
  static final class Usage implements Tally<Usage> {
    long executions;
    @Nullable Location slowest;
    String binds = "";
    private long micros;
    private long rows;
    private long slowestMicros = -1;

    /** Returns whether these executions are the slowest so far. */
    private boolean add(long count, long totalMicros, long totalRows) {
      executions += count;
      micros += totalMicros;
      rows += totalRows;
      boolean slower = totalMicros > slowestMicros;
      slowestMicros = Math.max(slowestMicros, totalMicros);
      return slower;
    }

    @Override
    public long micros() {
      return micros;
    }

    @Override
    public void merge(Usage later) {
      executions += later.executions;
      micros += later.micros;
      rows += later.rows;
      if (later.slowestMicros > slowestMicros) {
        slowestMicros = later.slowestMicros;
        slowest = later.slowest;
        binds = later.binds;
      }
    }

    long meanMicros() {
      return micros / executions;
    }

    double timesSlower(Usage other) {
      return (double) meanMicros() / Math.max(1, other.meanMicros());
    }

    double timesMoreRows(Usage other) {
      return Math.max(
          1, (double) rows / executions / Math.max(1, (double) other.rows / other.executions));
    }
  }
}
