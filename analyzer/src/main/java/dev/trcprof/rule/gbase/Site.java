package dev.trcprof.rule.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.event.Execution;
import dev.trcprof.event.Step;
import dev.trcprof.event.StepTree;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of one execution, among the steps of its query.
 *
 * @param siblings the steps under the same parent, in order
 * @param index its place among them
 * @param kind its kind
 * @param parent the step that holds them, if one does
 */
record Site(
    Execution execution, List<Step> siblings, int index, StepKind kind, @Nullable Site parent) {
  Step step() {
    return siblings.get(index);
  }

  StepTree tree() {
    return requireNonNull(execution.tree());
  }

  /** The text of its statement; empty if the trace has none. */
  String sql() {
    return Objects.requireNonNullElse(execution.sql().key().sql(), "");
  }

  /** The phase that it is a part of, as a hash join is of a join; or else itself. */
  Site phase() {
    return parent != null && parent.kind.phase() == kind.phase() ? parent.phase() : this;
  }

  /** The nearest earlier sibling of this kind. A query has few phases, so it is close or absent. */
  @Nullable Step before(StepKind wanted) {
    for (int at = index - 1; at >= Math.max(0, index - StepKind.PHASES); at--) {
      if (StepKind.of(siblings.get(at)) == wanted) {
        return siblings.get(at);
      }
    }
    return null;
  }

  /** The next aggregation or materialization, if it tells how many rows it was given. */
  @Nullable Step consumer() {
    for (int at = index + 1; at < Math.min(siblings.size(), index + StepKind.PHASES); at++) {
      Step next = siblings.get(at);
      if (StepKind.of(next).countsItsInput()) {
        return next.rows() == Step.UNKNOWN ? null : next;
      }
    }
    return null;
  }
}
