//! Repeats an implementation for every size of tuple.

/// Calls `$implement` with `Type name index, ..` for tuples of 1 to 12 fields.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        for_each_tuple!($implement []
            A a 0 B b 1 C c 2 D d 3 E e 4 F f 5 G g 6 H h 7 I i 8 J j 9 K k 10 L l 11);
    };
    ($implement:ident [$($done:tt)*]) => {};
    ($implement:ident [$($T:ident $name:ident $index:tt)*] $U:ident $next:ident $at:tt $($rest:tt)*) => {
        $implement!($($T $name $index,)* $U $next $at);
        for_each_tuple!($implement [$($T $name $index)* $U $next $at] $($rest)*);
    };
}

/// Expands to `$T`. It lets a repetition over fields write a tuple of one type.
macro_rules! same {
    ($field:ident, $T:ty) => {
        $T
    };
}
