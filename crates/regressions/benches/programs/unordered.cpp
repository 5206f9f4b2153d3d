#include <cstdio>
#include <unordered_map>

int main() {
    int count;
    std::unordered_map<int, int> seen;
    for (std::scanf("%d", &count); count > 0; count--) {
        int value;
        std::scanf("%d", &value);
        seen[value]++;
    }
    std::printf("%zu\n", seen.size());
}
