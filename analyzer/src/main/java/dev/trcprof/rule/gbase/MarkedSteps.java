package dev.trcprof.rule.gbase;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.Tally;
import dev.trcprof.event.Step;
import dev.trcprof.model.Analysis;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Plan;
import dev.trcprof.model.Statement;
import dev.trcprof.rule.Claim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of each plan in which one rule has seen each of its causes. */
final class MarkedSteps {
  private final BoundedTable<PlanKey, Marks> plans;

  /** The steps of an execution share one instance, and so their marks take one lookup. */
  record PlanKey(String statement, long shape) {
    // The methods that Java derives take several times as long.
    @Override
    public boolean equals(Object other) {
      return other instanceof PlanKey key && shape == key.shape && statement.equals(key.statement);
    }

    @Override
    public int hashCode() {
      return statement.hashCode() + Long.hashCode(shape);
    }
  }

  MarkedSteps(Limits limits) {
    plans = limits.table(Limit.RULE_TABLES, Marks::new);
  }

  void mark(PlanKey plan, Step step, String cause) {
    Marks marks = plans.of(plan);
    marks.micros += step.selfMicros();
    marks.add(step.number(), cause);
  }

  void merge(MarkedSteps later) {
    plans.merge(later.plans);
  }

  /** The time of a cause's steps, unless a limit has dropped one of them. */
  Optional<Claim> claim(String cause, Analysis analysis) {
    List<Claim> claims = new ArrayList<>();
    for (Statement statement : analysis.statements()) {
      for (Plan plan : statement.plans()) {
        Marks marks =
            plans.find(new PlanKey(statement.id(), HexFormat.fromHexDigitsToLong(plan.id())));
        if (marks != null && marks.hasAny(cause)) {
          List<Operation> steps =
              plan.flatten().stream().filter(step -> marks.has(step.number(), cause)).toList();
          claims.add(Claim.steps(statement, plan, steps));
        }
      }
    }
    return claims.size() == plans.all().filter(marks -> marks.hasAny(cause)).count()
        ? Optional.of(Claim.anyOf(claims))
        : Optional.empty();
  }

  /** A cause for each step, by its number. A step's further causes lie in further layers. */
  private static final class Marks implements Tally<Marks> {
    private @Nullable String[] causes = {};
    private @Nullable Marks further;
    private long micros;

    void add(int step, String cause) {
      if (step >= causes.length) {
        causes = Arrays.copyOf(causes, 2 * step);
      }
      if (causes[step] == null) {
        causes[step] = cause;
      } else if (!cause.equals(causes[step])) {
        further = further == null ? new Marks() : further;
        further.add(step, cause);
      }
    }

    boolean has(int step, String cause) {
      return step < causes.length
          && (cause.equals(causes[step]) || (further != null && further.has(step, cause)));
    }

    boolean hasAny(String cause) {
      return Arrays.asList(causes).contains(cause) || (further != null && further.hasAny(cause));
    }

    @Override
    public long micros() {
      return micros;
    }

    @Override
    public void merge(Marks later) {
      micros += later.micros;
      for (int step = 0; step < later.causes.length; step++) {
        String cause = later.causes[step];
        if (cause != null) {
          add(step, cause);
        }
      }
      if (later.further != null) {
        merge(later.further);
      }
    }
  }
}
