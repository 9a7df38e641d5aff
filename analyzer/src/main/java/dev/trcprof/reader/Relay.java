package dev.trcprof.reader;

import dev.trcprof.input.Lines;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes a reader's records, in order, to the stage that makes sense of them. Once a source proves
 * long, that stage moves to a thread of its own, so that both run at once. It sees the same records
 * either way. The two stages must share no state but the ledger.
 */
public final class Relay<T> implements Consumer<T>, AutoCloseable {
  /** A shorter source is done before a second thread would help. */
  private static final long INLINE_BYTES = 512 << 10;

  /** Records hold their input alive, so a batch is measured in bytes of input. */
  private static final long BATCH_BYTES = 128 << 10;

  private static final int QUEUED_BATCHES = 8;

  private final Lines lines;
  private final Consumer<T> stage;
  private final Deque<CompletableFuture<Void>> queued = new ArrayDeque<>();
  private final long inlineBytes;
  private @Nullable ExecutorService thread;

  /** Each batch follows on the one before, and fails if that does. */
  private CompletableFuture<Void> latest = CompletableFuture.completedFuture(null);

  private List<T> batch = new ArrayList<>();
  private long batchStart;

  /** A relay for the records of these lines. With no core to spare, it starts no thread. */
  public Relay(Lines lines, Consumer<T> stage, boolean spareCore) {
    this(lines, stage, spareCore ? INLINE_BYTES : Long.MAX_VALUE);
  }

  Relay(Lines lines, Consumer<T> stage, long inlineBytes) {
    this.lines = lines;
    this.stage = stage;
    this.inlineBytes = inlineBytes;
  }

  @Override
  public void accept(T record) {
    batch.add(record);
    if (lines.bytesRead() - batchStart >= BATCH_BYTES) {
      send();
    }
  }

  /**
   * Returns when the stage has had every record so far, and so is the caller's to use. What the
   * stage threw is thrown here, or earlier.
   */
  public void drain() {
    awaitAllBut(0);
    deliver(batch);
    batch.clear();
    batchStart = lines.bytesRead();
  }

  @Override
  public void close() {
    if (thread != null) {
      thread.shutdownNow();
    }
  }

  private void send() {
    List<T> records = batch;
    boolean huge = lines.bytesRead() - batchStart > QUEUED_BATCHES * BATCH_BYTES;
    batch = new ArrayList<>(records.size() + records.size() / 4);
    batchStart = lines.bytesRead();
    if (batchStart < inlineBytes) {
      deliver(records);
      return;
    }
    if (thread == null) {
      thread = Threads.pool("trcprof-relay", 1);
    }
    latest = latest.thenRunAsync(() -> deliver(records), thread);
    queued.add(latest);
    if (huge || queued.size() > QUEUED_BATCHES) {
      // Waking a thread is slow, so it sleeps through several batches.
      awaitAllBut(huge ? 0 : QUEUED_BATCHES / 2);
    }
  }

  private void deliver(List<T> records) {
    for (int i = 0; i < records.size(); i++) {
      stage.accept(records.get(i));
    }
  }

  private void awaitAllBut(int batches) {
    while (queued.size() > batches + 1) {
      queued.pop();
    }
    if (queued.size() > batches) {
      Threads.await(queued.pop());
    }
  }
}
