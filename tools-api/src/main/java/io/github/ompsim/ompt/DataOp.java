package io.github.ompsim.ompt;

/** An operation on device memory ({@code ompt_target_data_op_t}). */
public enum DataOp implements Constant {
    ALLOC(1),
    TRANSFER_TO_DEVICE(2),
    TRANSFER_FROM_DEVICE(3),
    DELETE(4),
    ASSOCIATE(5),
    DISASSOCIATE(6),
    /** Since OpenMP 6.0, in place of the two kinds that name a direction. */
    TRANSFER(7),
    MEMSET(8),
    /** Its two addresses are those of an {@code ompt_subvolume_t} each. */
    TRANSFER_RECT(9),
    ALLOC_ASYNC(17),
    TRANSFER_TO_DEVICE_ASYNC(18),
    TRANSFER_FROM_DEVICE_ASYNC(19),
    DELETE_ASYNC(20),
    TRANSFER_ASYNC(23),
    MEMSET_ASYNC(24),
    TRANSFER_RECT_ASYNC(25);

    private final int number;

    DataOp(int number) {
        this.number = number;
    }

    @Override
    public int number() {
        return number;
    }
}
