package dev.trcprof.reader.gbase;

import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.input.Lines;
import dev.trcprof.model.SkippedInput;
import dev.trcprof.reader.NotATraceException;
import dev.trcprof.reader.ReaderContext;
import dev.trcprof.reader.TraceReader;
import dev.trcprof.reader.shape.ShapeCache;
import java.util.ArrayList;
import java.util.List;

/** Reads GBase 8a node traces. */
public final class GbaseReader implements TraceReader {
  private static final int HEAD_LINES = 2_000;
  private static final long HEAD_BYTES = 4 << 20;

  private final ReaderContext context;
  private final RecordDecoder decoder = new RecordDecoder(ShapeCache.CAPACITY);

  public GbaseReader(ReaderContext context) {
    this.context = context;
  }

  @Override
  public void read(Lines lines, Ledger ledger) {
    refuseCoordinator(lines);
    try (RelayedSink sink = new RelayedSink(lines, ledger, context)) {
      new Framer(lines, ledger, decoder, new Excerpts(sink, ledger)).run();
    }
  }

  /** A coordinator's trace has the same header and prefixes, and then a distributed plan. */
  static void refuseCoordinator(Lines lines) {
    List<Line> head = new ArrayList<>();
    long bytes = 0;
    boolean planned = false;
    for (Line line;
        head.size() < HEAD_LINES && bytes < HEAD_BYTES && (line = lines.next()) != null; ) {
      head.add(line);
      bytes += line.length();
      if (RejoinedRecord.endsLikeTimeUsed(line) && !planned) {
        break;
      }
      if (planned && line.text().contains("Step:")) {
        throw new NotATraceException(SkippedInput.Reason.COORDINATOR_TRACE);
      }
      planned |= line.text().stripTrailing().endsWith(GbaseSignature.DISTRIBUTED_PLAN);
    }
    lines.unread(head);
  }
}
