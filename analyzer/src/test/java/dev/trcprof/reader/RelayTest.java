package dev.trcprof.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.input.Lines;
import dev.trcprof.input.Origin;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
  private static final int LINES = 200_000;

  private static void relay(long inlineBytes, Consumer<Long> stage) {
    byte[] text = "some line\n".repeat(LINES).getBytes(UTF_8);
    Lines lines = new Lines(new ByteArrayInputStream(text), new Origin("t", UTF_8), new Ledger());
    try (Relay<Long> relay = new Relay<>(lines, stage, inlineBytes)) {
      for (Line line; (line = lines.next()) != null; ) {
        relay.accept(line.number());
      }
      relay.drain();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 600_000, Long.MAX_VALUE})
  void theStageHasEveryRecordInOrderWheneverItMoves(long inlineBytes) {
    List<Long> seen = new ArrayList<>();
    relay(inlineBytes, seen::add);
    assertThat(seen).isEqualTo(LongStream.rangeClosed(1, LINES).boxed().toList());
  }

  @Test
  void whatTheStageThrowsOnItsThreadReachesTheReaderAndEndsTheStage() {
    List<Long> seen = new ArrayList<>();
    RuntimeException fault = new IllegalStateException();
    assertThatThrownBy(
            () ->
                relay(
                    0,
                    line -> {
                      seen.add(line);
                      throw fault;
                    }))
        .isSameAs(fault);
    assertThat(seen).containsExactly(1L);
  }
}
