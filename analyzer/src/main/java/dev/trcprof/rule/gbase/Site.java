package dev.trcprof.rule.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.event.Execution;
import dev.trcprof.event.Step;
import dev.trcprof.event.StepTree;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of one execution, among the steps of its query.
 *
 * @param run the execution
 * @param step the step
 * @param kind its kind
 * @param siblings the steps under the same parent, in order
 * @param index its place among them
 * @param parent the step that holds them, if one does
 */
record Site(
    Run run, Step step, StepKind kind, List<Step> siblings, int index, @Nullable Site parent) {

  /** What the sites of one execution share. */
  static final class Run {
    private final Execution execution;
    private final MarkedSteps.PlanKey plan;
    private final StepKind[] kinds;

    Run(Execution execution, StepTree tree) {
      this.execution = execution;
      plan = new MarkedSteps.PlanKey(execution.sql().id(), tree.shape());
      kinds = new StepKind[tree.steps().size()];
      Arrays.setAll(kinds, at -> StepKind.of(tree.steps().get(at)));
    }

    Site site(List<Step> siblings, int index, @Nullable Site parent) {
      Step step = siblings.get(index);
      return new Site(this, step, kindOf(step), siblings, index, parent);
    }

    private StepKind kindOf(Step step) {
      return kinds[step.number() - 1];
    }
  }

  Execution execution() {
    return run.execution;
  }

  MarkedSteps.PlanKey plan() {
    return run.plan;
  }

  StepTree tree() {
    return requireNonNull(run.execution.tree());
  }

  /** The text of its statement; empty if the trace has none. */
  String sql() {
    return Objects.requireNonNullElse(run.execution.sql().key().sql(), "");
  }

  /** The kind of another step of its execution. */
  StepKind kindOf(Step other) {
    return run.kindOf(other);
  }

  /** The phase that it is a part of, as a hash join is of a join; or else itself. */
  Site phase() {
    return parent != null && parent.kind.phase() == kind.phase() ? parent.phase() : this;
  }

  /** The nearest earlier sibling of this kind. A query has few phases, so it is close or absent. */
  @Nullable Step before(StepKind wanted) {
    for (int at = index - 1; at >= Math.max(0, index - StepKind.PHASES); at--) {
      if (kindOf(siblings.get(at)) == wanted) {
        return siblings.get(at);
      }
    }
    return null;
  }

  /** The next aggregation or materialization, if it tells how many rows it was given. */
  @Nullable Step consumer() {
    for (int at = index + 1; at < Math.min(siblings.size(), index + StepKind.PHASES); at++) {
      Step next = siblings.get(at);
      if (kindOf(next).countsItsInput()) {
        return next.rows() == Step.UNKNOWN ? null : next;
      }
    }
    return null;
  }
}
