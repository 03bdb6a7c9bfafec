package dev.metaplan.dataworks.text.document;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that is made when it is needed, and let go when memory runs short. The columns of 50,000 tables do
 * not fit in a small heap all at once, and no step needs them all at once.
 */
public final class Recomputed<T> extends AbstractList<T> implements RandomAccess {
    private final Supplier<List<T>> source;
    private volatile @Nullable Reference<List<T>> kept;

    /** @param source gives an equal list each time */
    public Recomputed(Supplier<List<T>> source) {
        this.source = source;
    }

    /** The collector clears soft references only in a full heap, which is slow. So they may fill only half of it. */
    static <V> Reference<V> loosely(V value) {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() < heap.maxMemory() / 2
                ? new SoftReference<>(value)
                : new WeakReference<>(value);
    }

    private List<T> items() {
        Reference<List<T>> reference = kept;
        List<T> items = reference == null ? null : reference.get();
        if (items == null) {
            items = source.get();
            kept = loosely(items);
        }
        return items;
    }

    @Override
    public T get(int index) {
        return items().get(index);
    }

    @Override
    public int size() {
        return items().size();
    }

    @Override
    public Iterator<T> iterator() {
        return items().iterator();
    }

    @Override
    public ListIterator<T> listIterator(int index) {
        return items().listIterator(index);
    }

    @Override
    public Spliterator<T> spliterator() {
        return items().spliterator();
    }
}
