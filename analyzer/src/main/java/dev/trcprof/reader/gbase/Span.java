package dev.trcprof.reader.gbase;

import dev.trcprof.event.Step;
import dev.trcprof.input.Line;
import dev.trcprof.model.Counter;
import dev.trcprof.model.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step with its place in time, while its tree is being built. */
final class Span {
  /** The message of the parent that the steps of a nested query are given. */
  static final Message NESTED_QUERY =
      new Message(Message.Kind.BEGIN, Phase.OTHER, Message.Level.PHASE, "Nested query", null);

  final Step step;
  final int bars;
  final Peaks peaks = new Peaks();

  /** The message that opened it, and later the one that ended it. */
  Message message;

  /** Whether a line began it. If none did, only its time tells what it holds. */
  boolean begun;

  long startMicros;
  long endMicros;
  Snapshot before;
  Snapshot after;

  /** Whether all that was counted between those two snapshots is its own. */
  boolean measured = true;

  /** While it is open: how many of the tree's finished steps came before it. */
  int firstChild;

  List<Span> children = List.of();
  int height = 1;

  /** For a split, its type, which belongs to the aggregation that holds it. */
  @Nullable String splitType;

  private @Nullable StepDetails details;

  Span(Message message, Line line, int bars, Snapshot before, int firstChild) {
    this.step = new Step(message.name(), line);
    this.message = message;
    this.bars = bars;
    this.before = before;
    this.after = before;
    this.startMicros = before.micros();
    this.firstChild = firstChild;
  }

  @SuppressWarnings("ReferenceEquality") // no line has this message
  boolean isNestedQuery() {
    return message == NESTED_QUERY;
  }

  boolean isPhase() {
    return message.level() == Message.Level.PHASE && !isNestedQuery();
  }

  long micros() {
    return endMicros - startMicros;
  }

  StepDetails details(TreeLimits limits) {
    if (details == null) {
      details = new StepDetails(step, limits);
    }
    return details;
  }

  /** Takes in what a line that begins or ends it says of it. */
  void describe(TraceRecord record) {
    long[] figures = record.figures;
    if (figures.length > 0 && record.message.name().equals(Wordings.SPLITTING)) {
      splitType = splitType(figures[0]);
    } else if (record.kind() == Message.Kind.BEGIN && figures.length > 0) {
      step.setRows(figures[0]);
      if (figures.length > 1) {
        step.counters().set(Counter.PAGE_ROWS, figures[1]);
      }
    }
    peaks.take(record);
  }

  /** Fixes its children and its figures. Its times and snapshots must be final. */
  void close(List<Span> held) {
    children = held;
    for (int i = 0; i < held.size(); i++) {
      Span child = held.get(i);
      step.addChild(child.step);
      peaks.take(child.peaks);
      height = Math.max(height, child.height + 1);
      if (child.splitType != null) {
        step.setSetting("splitType", child.splitType);
      }
    }
    step.setStartMicros(startMicros);
    step.setTotalMicros(micros());
    if (measured) {
      after.countSince(before, step.counters());
    }
    peaks.writeTo(step.counters());
    if (message.algorithm() != null) {
      step.setSetting("algorithm", message.algorithm());
    }
    if (!message.isKnown()) {
      step.mark(Operation.Trait.UNKNOWN);
    }
    if (details != null) {
      details.close(startMicros, before);
      details = null;
    }
  }

  private static String splitType(long code) {
    if (code == 1) {
      return "hash";
    }
    return code == 2 ? "round-robin" : Long.toString(code);
  }
}
