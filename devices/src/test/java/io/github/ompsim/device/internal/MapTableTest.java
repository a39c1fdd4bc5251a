package io.github.ompsim.device.internal;

import static io.github.ompsim.device.internal.MapItem.Modifier.ALWAYS;
import static io.github.ompsim.device.internal.MapItem.Modifier.IMPLICIT;
import static io.github.ompsim.device.internal.MapItem.Modifier.PRESENT;
import static io.github.ompsim.device.internal.MapItem.Type.ALLOC;
import static io.github.ompsim.device.internal.MapItem.Type.DELETE;
import static io.github.ompsim.device.internal.MapItem.Type.FROM;
import static io.github.ompsim.device.internal.MapItem.Type.RELEASE;
import static io.github.ompsim.device.internal.MapItem.Type.TO;
import static io.github.ompsim.device.internal.MapItem.Type.TOFROM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.ompsim.device.internal.MapItem.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The rules of OpenMP 5.2, section 5.8.3. */
class MapTableTest {
    private final MapTable table = new MapTable();

    private static MapItem item(long address, long bytes, MapItem.Type type, Modifier... modifiers) {
        return MapItem.of(address, bytes, type, modifiers);
    }

    private static List<String> describe(List<MapStep> steps) {
        return steps.stream()
                .map(step -> step.mapping() == null
                        ? "absent"
                        : ((step.allocate() ? "allocate " : "")
                                        + (step.copy() ? "copy " + step.address() + "+" + step.bytes() + " " : "")
                                        + (step.delete() ? "delete" : ""))
                                .strip())
                .toList();
    }

    private List<String> enter(MapItem... items) {
        return describe(table.enter(List.of(items)));
    }

    private List<String> exit(MapItem... items) {
        return describe(table.exit(List.of(items)));
    }

    private Mapping at(long address) {
        return Objects.requireNonNull(table.find(address));
    }

    @Test
    void onlyTheOutermostRegionCopies() {
        assertThat(enter(item(100, 80, TOFROM))).containsExactly("allocate copy 100+80");
        assertThat(enter(item(108, 8, TOFROM))).containsExactly("");
        assertThat(at(179).references()).isEqualTo(2);
        assertThat(exit(item(108, 8, TOFROM))).containsExactly("");
        assertThat(exit(item(100, 80, TOFROM))).containsExactly("copy 100+80 delete");
        assertThat(table.mappings()).isEmpty();
    }

    @Test
    void theMapTypeDecidesTheCopies() {
        MapItem[] items = {item(0, 8, TO), item(8, 8, FROM), item(16, 8, ALLOC)};
        assertThat(enter(items)).containsExactly("allocate copy 0+8", "allocate", "allocate");
        assertThat(exit(items)).containsExactly("delete", "copy 8+8 delete", "delete");
        assertThat(exit(items)).containsExactly("absent", "absent", "absent");
    }

    @Test
    void alwaysCopiesTheSectionWhateverTheCount() {
        enter(item(100, 80, ALLOC));
        assertThat(enter(item(108, 8, TOFROM, ALWAYS))).containsExactly("copy 108+8");
        assertThat(exit(item(108, 8, TOFROM, ALWAYS))).containsExactly("copy 108+8");
    }

    @Test
    void releaseCountsDownAndDeleteDoesNotWait() {
        for (int i = 0; i < 3; i++) enter(item(100, 80, TO));
        assertThat(exit(item(100, 80, RELEASE))).containsExactly("");
        assertThat(exit(item(100, 80, DELETE))).containsExactly("delete");
    }

    @Test
    void aCountChangesOncePerConstruct() {
        assertThat(enter(item(100, 80, ALLOC), item(108, 8, TO))).containsExactly("allocate", "copy 108+8");
        assertThat(at(100).references()).isEqualTo(1);
        enter(item(100, 8, TO), item(116, 8, TO));
        assertThat(exit(item(100, 8, FROM), item(116, 8, FROM))).containsExactly("", "");
        assertThat(exit(item(100, 8, FROM), item(116, 8, FROM))).containsExactly("copy 100+8 delete", "copy 116+8");
    }

    @Test
    void aPartialOverlapIsAnErrorThatChangesNothing() {
        enter(item(100, 80, TO));
        for (MapItem bad : List.of(item(96, 8, TO), item(176, 8, TO), item(92, 96, TO))) {
            assertThatExceptionOfType(MapException.class)
                    .isThrownBy(() -> enter(item(0, 8, TO), bad))
                    .matches(e -> e.item() == 1)
                    .withMessageContaining("only partly mapped");
            assertThatExceptionOfType(MapException.class).isThrownBy(() -> exit(item(100, 80, FROM), bad));
            assertThatExceptionOfType(MapException.class).isThrownBy(() -> table.update(List.of(bad)));
        }
        assertThatExceptionOfType(MapException.class).isThrownBy(() -> enter(item(0, 8, TO), item(4, 8, TO)));
        assertThat(table.mappings()).singleElement().matches(mapping -> mapping.references() == 1);
    }

    @Test
    void anImplicitMapMakesDoWithOneMappedPart() {
        enter(item(120, 16, TO));
        MapItem whole = item(100, 80, TOFROM, IMPLICIT);
        assertThat(enter(whole)).containsExactly("");
        exit(item(120, 16, RELEASE));
        assertThat(exit(whole)).containsExactly("copy 120+16 delete");
        enter(item(100, 8, TO), item(120, 8, TO));
        assertThatExceptionOfType(MapException.class).isThrownBy(() -> enter(whole));
    }

    @Test
    void presentNeedsAnEarlierConstruct() {
        assertThatExceptionOfType(MapException.class)
                .isThrownBy(() -> enter(item(100, 80, TO), item(100, 8, TO, PRESENT)))
                .withMessageContaining("not mapped");
        enter(item(100, 80, TO));
        assertThat(enter(item(100, 8, TO, PRESENT))).containsExactly("");
    }

    @Test
    void aZeroLengthSectionFindsStorageButMakesNone() {
        assertThat(enter(item(100, 0, TOFROM))).containsExactly("absent");
        assertThat(enter(item(108, 0, TOFROM), item(100, 80, ALLOC))).containsExactly("", "allocate");
        assertThat(enter(item(180, 0, TOFROM))).containsExactly("absent");
        assertThat(exit(item(108, 0, FROM))).containsExactly("delete");
    }

    @Test
    void aPointerMatchesASectionThatStartsAfterIt() {
        enter(new MapItem(100, 140, 40, TO, Set.of()));
        at(140).bind(5000);
        Mapping found = table.enter(List.of(item(100, 0, ALLOC))).get(0).mapping();
        assertThat(Objects.requireNonNull(found).translate(100)).isEqualTo(4960);
        assertThat(enter(item(99, 0, ALLOC))).containsExactly("absent");
        exit(item(100, 0, ALLOC));
        assertThat(at(140).references()).isEqualTo(1);
    }

    @Test
    void updateCopiesWhatIsMapped() {
        enter(item(100, 80, ALLOC));
        assertThat(describe(table.update(List.of(item(108, 8, FROM), item(0, 8, TO)))))
                .containsExactly("copy 108+8", "absent");
        assertThat(at(100).references()).isEqualTo(1);
    }

    @Test
    void anInfiniteCountOutlastsEveryConstruct() {
        assertThat(table.associate(100, 80, 5000)).isTrue();
        assertThat(table.associate(100, 80, 5000)).isTrue();
        assertThat(table.associate(100, 80, 6000)).isFalse();
        assertThat(enter(item(100, 80, TOFROM))).containsExactly("");
        assertThat(exit(item(100, 80, DELETE))).containsExactly("");
        assertThat(exit(item(100, 80, FROM, ALWAYS))).containsExactly("copy 100+80");
        assertThat(table.disassociate(100)).isTrue();
        enter(item(100, 80, TO));
        assertThat(table.disassociate(100)).isFalse();
    }

    @Test
    void aPartlyMappedItemIsDescribedFromItsBase() {
        enter(item(104, 12, TO));
        assertThatExceptionOfType(MapException.class)
                .isThrownBy(() -> enter(new MapItem(100, 108, 16, TO, Set.of())))
                .withMessageContaining("covers bytes 8 to 23, but the device holds bytes 4 to 15");
    }

    @Test
    void anAssociationNeedsARangeOfAddresses() {
        assertThat(table.associate(8, 0, 900)).isFalse();
        assertThat(table.associate(-1, 8, 900)).isFalse();
        assertThat(table.associate(Long.MAX_VALUE, 1, 900)).isFalse();
        assertThat(table.associate(0, 8, 900)).isTrue();
        assertThat(enter(item(0, 0, TO))).containsExactly("");
    }

    @Test
    void aPointerAtABaseAboveItsSectionMatchesIt() {
        enter(new MapItem(200, 100, 8, TO, Set.of()));
        assertThat(enter(item(200, 0, ALLOC), item(201, 0, ALLOC))).containsExactly("", "absent");
    }
}
