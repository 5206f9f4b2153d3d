// The two helpers of GCC's library that solutions use, for LLVM's. That one has a __gcd of its own,
// which refuses signed numbers, so the name is made to mean another.
#ifndef JUDGE_STAND_IN_GNU_H
#define JUDGE_STAND_IN_GNU_H

#include <numeric>

#ifdef _LIBCPP_VERSION
namespace std {

template <class Number> constexpr Number __judge_gcd(Number first, Number second) {
    return second == 0 ? first : __judge_gcd<Number>(second, first % second);
}

// The place of the highest bit that is set.
template <class Number> constexpr Number __lg(Number number) {
    return 63 - __builtin_clzll(number);
}

}
#define __gcd __judge_gcd
#endif

#endif
