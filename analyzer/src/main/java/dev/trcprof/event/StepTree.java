package dev.trcprof.event;

import dev.trcprof.input.Bytes;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Plan;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The finished steps of one execution. Its reader has kept it within the limits below. */
public final class StepTree {
  /** The limit on the depth of a tree, and of recursion. */
  public static final int MAX_DEPTH = 1_000;

  /** The limit on the steps of one tree. */
  public static final int MAX_STEPS = 50_000;

  private final List<Step> roots;
  private final List<Step> steps = new ArrayList<>();
  private long shape;

  /** Numbers the steps, and takes their shape. */
  public StepTree(List<Step> roots) {
    this.roots = roots;
    for (Step root : roots) {
      add(root);
    }
  }

  public List<Step> roots() {
    return roots;
  }

  /** Every step, in the order of their numbers. */
  public List<Step> steps() {
    return steps;
  }

  /** A hash of the steps' names and nesting. */
  public long shape() {
    return shape;
  }

  /** The {@link Plan#id()} of the trees of this shape. */
  public String planId() {
    return HexFormat.of().toHexDigits(shape);
  }

  private void add(Step step) {
    steps.add(step);
    step.setNumber(steps.size());
    shape = Bytes.mix(shape, step.comparableName().hashCode());
    shape =
        Bytes.mix(
            shape, step.children().size() + (step.is(Operation.Trait.UNFINISHED) ? 1L << 32 : 0));
    for (int i = 0; i < step.children().size(); i++) {
      add(step.children().get(i));
    }
  }
}
