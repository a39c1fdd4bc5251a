package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.nativetools.Protocol.ArgumentKind;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Transfers;
import io.github.ompsim.ompt.internal.UntypedCallbacks;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts each callback's arguments to C, in order and by type. Where a draft's signature is a prefix of the
 * standard's, the tool ignores the extra arguments.
 */
final class Marshaller {
    /** How much of a dependence's variable can be read. Its size is not known here. */
    private static final int DEPENDENCE_BYTES = 64;

    private final Ompt ompt;
    private final Call call;
    private final Dialect dialect;
    private final AddressMap addresses;
    private final SharedData data;
    private final Consumer<Device> onDevice;

    Marshaller(
            Ompt ompt, Call call, Dialect dialect, AddressMap addresses, SharedData data, Consumer<Device> onDevice) {
        this.data = data;
        this.ompt = ompt;
        this.call = call;
        this.dialect = dialect;
        this.addresses = addresses;
        this.onDevice = onDevice;
    }

    <F> void register(Callback<F> callback) {
        if (callback == Callback.DISPATCH) {
            ompt.set(Callback.DISPATCH, this::dispatch);
        } else if (callback == Callback.TARGET_DATA_OP && dialect.isDraft()) {
            ompt.set(Callback.TARGET_DATA_OP, this::draftDataOp);
        } else {
            List<String> parameters = UntypedCallbacks.parameters(callback);
            ompt.set(callback, UntypedCallbacks.of(callback, arguments -> {
                call.of(callback);
                for (int i = 0; i < arguments.length; i++) {
                    // A frame is that of the task in the previous argument.
                    if (arguments[i] instanceof Frame frame) call.frame((Data) requireNonNull(arguments[i - 1]), frame);
                    else add(parameters.get(i), arguments[i]);
                }
                if (callback == Callback.TARGET_DATA_OP || callback == Callback.TARGET_DATA_OP_EMI)
                    showTransfer(parameters, arguments);
                return (int) call.send();
            }));
        }
    }

    /** What goes to a device can be read from the transfer's beginning, and what comes from one at its end. */
    private void showTransfer(List<String> parameters, @Nullable Object[] arguments) {
        DataOp op = (DataOp) requireNonNull(arguments[parameters.indexOf("src") - 1]);
        if (!Transfers.is(op)) return;
        // The addresses of a rectangular copy are of the two objects that describe it.
        boolean described = Transfers.isRectangular(op);
        long bytes = described ? Long.MAX_VALUE : (Long) requireNonNull(arguments[parameters.indexOf("bytes")]);
        if (described || arguments[0] != Endpoint.END)
            data.show((Long) requireNonNull(arguments[parameters.indexOf("src")]), bytes);
        if (described || arguments[0] != Endpoint.BEGIN)
            data.show((Long) requireNonNull(arguments[parameters.indexOf("dest")]), bytes);
    }

    @SuppressWarnings("unchecked") // The parameter says what a list holds.
    private void add(String parameter, @Nullable Object value) {
        if (value == null) call.value(0);
        else if (value instanceof Data slot) call.slot(slot);
        else if (value instanceof CodePointer code) call.code(code);
        else if (value instanceof Number number) number(parameter, number.longValue());
        else if (value instanceof Boolean flag) call.value(flag ? 1 : 0);
        else if (value instanceof Constant constant) call.value(dialect.argument(constant));
        else if (value instanceof Device device) device(device);
        else if (parameter.equals("dependences")) dependences((List<Dependence>) value);
        else if (parameter.equals("items")) items((List<MapItem>) value);
        else if (parameter.equals("message")) message((String) value);
        else call.string((String) value);
    }

    private void number(String parameter, long number) {
        switch (parameter) {
            case "src", "dest", "host_address" -> call.address(number);
            case "argument" -> call.address(number).shared = number;
            case "flags" -> call.value(dialect.flags(call.callback, (int) number));
            default -> call.value(number);
        }
    }

    private void device(Device device) {
        onDevice.accept(device);
        // A runtime that cannot trace, such as LLVM's, passes the host's lookup.
        call.add(ArgumentKind.DEVICE, device.number())
                .add(device.tracing() == null ? ArgumentKind.LOOKUP : ArgumentKind.DEVICE_LOOKUP, 0);
    }

    private void dependences(List<Dependence> list) {
        Bytes bytes = new Bytes();
        for (Dependence dependence : list) {
            boolean iteration = dependence.type() == DependenceType.SOURCE || dependence.type() == DependenceType.SINK;
            if (!iteration) data.show(dependence.variable(), DEPENDENCE_BYTES);
            bytes.u64(iteration ? dependence.variable() : addresses.data(dependence.variable()));
            bytes.u64(dialect.number(dependence.type()));
        }
        call.bytes(bytes.toArray()).value(list.size());
    }

    private void items(List<MapItem> items) {
        call.value(items.size());
        addresses.arrays(items).forEach(call::bytes);
    }

    private void message(String message) {
        byte[] text = new Bytes().string(message).toArray();
        call.bytes(text).value(text.length - 1);
    }

    private void dispatch(Data parallel, Data task, DispatchKind kind, DispatchInstance instance) {
        call.of(Callback.DISPATCH).slot(parallel).slot(task).value(kind.number());
        switch (kind) {
            case ITERATION -> call.value(instance.start);
            case SECTION -> call.code(requireNonNull(instance.section));
            default -> call.chunk(instance.start, instance.iterations);
        }
        call.send();
    }

    /** The drafts name the host's side first, and have only the first four operations. */
    private void draftDataOp(
            long target,
            long id,
            DataOp op,
            long src,
            int from,
            long dest,
            int to,
            long bytes,
            @Nullable CodePointer code) {
        if (op.number() > DataOp.DELETE.number()) return;
        boolean back = op == DataOp.TRANSFER_FROM_DEVICE;
        if (back || op == DataOp.TRANSFER_TO_DEVICE) data.show(back ? dest : src, bytes);
        call.of(Callback.TARGET_DATA_OP).value(target).value(id).value(op.number());
        call.address(back ? dest : src).address(back ? src : dest);
        call.value(bytes).code(code).send();
    }
}
