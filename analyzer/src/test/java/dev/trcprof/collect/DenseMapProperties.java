package dev.trcprof.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DenseMapProperties {
  @Property(tries = 200, seed = "6")
  void itHoldsWhatALinkedHashMapDoesInTheSameOrder(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int keys) {
    Random random = new Random(seed);
    DenseMap<Long, Integer> dense = new DenseMap<>() {};
    Map<Long, Integer> linked = new LinkedHashMap<>();
    for (int turn = 0; turn < 2_000; turn++) {
      // A long's hash joins its halves, so that many of these keys share one.
      Long key = (long) random.nextInt(4) << Integer.SIZE | random.nextInt(keys);
      assertThat(dense.find(key)).isEqualTo(linked.get(key));
      if (linked.putIfAbsent(key, turn) == null) {
        dense.add(key, turn);
      } else if (random.nextBoolean()) {
        dense.remove(key);
        linked.remove(key);
      }
    }

    assertThat(dense.entries()).containsExactlyEntriesOf(linked);
  }
}
