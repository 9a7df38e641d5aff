package dev.trcprof.reader.gbase;

import dev.trcprof.event.Sql;
import dev.trcprof.event.StepTree;
import dev.trcprof.model.Database;
import dev.trcprof.sql.StatementKeys;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** With no text, a statement is the n-th of its shape, which holds across runs and nodes. */
final class TextlessStatements {
  private static final int MAX_SHAPES = 100_000;

  private final Map<Long, Long> occurrences = new HashMap<>();

  Sql next(@Nullable StepTree tree) {
    long shape = tree == null ? 0 : tree.shape();
    boolean counted = occurrences.size() < MAX_SHAPES || occurrences.containsKey(shape);
    long occurrence = occurrences.merge(counted ? shape : 0, 1L, Long::sum);
    return Sql.of(StatementKeys.textless(Database.GBASE, shape + " " + occurrence));
  }
}
