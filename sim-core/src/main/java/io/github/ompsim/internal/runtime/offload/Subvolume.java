package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Instance;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** One side of a rectangular copy: a box of elements in an array. */
record Subvolume(long base, long elementBytes, List<Long> volume, List<Long> offsets, List<Long> dimensions) {
    private static final int FIELDS = 6;

    long rows() {
        return volume.stream().limit(volume.size() - 1L).reduce(1L, (a, b) -> a * b);
    }

    long rowBytes() {
        return volume.get(volume.size() - 1) * elementBytes;
    }

    long rowAddress(long row) {
        int last = volume.size() - 1;
        long element = offsets.get(last);
        long stride = dimensions.get(last);
        for (int i = last - 1; i >= 0; i--) {
            element += (offsets.get(i) + row % volume.get(i)) * stride;
            stride *= dimensions.get(i);
            row /= volume.get(i);
        }
        return base + element * elementBytes;
    }

    /** Makes its {@code ompt_subvolume_t}, followed by the three arrays, in the host's memory. */
    long describe(Instance instance, Position at) {
        int count = volume.size();
        long address = instance.allocate(Instance.HOST, (FIELDS + 3L * count) * Long.BYTES, "a subvolume");
        long arrays = instance.visible(address) + FIELDS * Long.BYTES;
        long step = (long) count * Long.BYTES;
        long[] fields = {instance.visible(base), elementBytes, count, arrays, arrays + step, arrays + 2 * step};
        long[] words = LongStream.concat(
                        Arrays.stream(fields),
                        List.of(volume, offsets, dimensions).stream()
                                .flatMap(List::stream)
                                .mapToLong(Long::longValue))
                .toArray();
        for (int i = 0; i < words.length; i++) instance.writePointer(address + (long) i * Long.BYTES, words[i], at);
        return address;
    }
}
