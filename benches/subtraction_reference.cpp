// The values of subtracting a square or a prime, by the plain loop of a contest solution.
// Usage: subtraction_reference squares|primes LAST_HEAP. It prints the sum of the values of all heaps up to that one.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 3) return 1;
    int last_heap = std::atoi(argv[2]);

    std::vector<int> takes;
    if (std::strcmp(argv[1], "squares") == 0) {
        for (int root = 1; root * root <= last_heap; root++) takes.push_back(root * root);
    } else {
        std::vector<bool> is_composite(last_heap + 1);
        for (int number = 2; number <= last_heap; number++) {
            if (is_composite[number]) continue;
            takes.push_back(number);
            for (int multiple = 2 * number; multiple <= last_heap; multiple += number) is_composite[multiple] = true;
        }
    }

    std::vector<int> values(last_heap + 1);
    std::vector<int> last_reached_from(takes.size() + 1);
    long long sum = 0;
    for (int heap = 1; heap <= last_heap; heap++) {
        for (int take : takes) {
            if (take > heap) break;
            last_reached_from[values[heap - take]] = heap;
        }
        int value = 0;
        while (last_reached_from[value] == heap) value++;
        values[heap] = value;
        sum += value;
    }
    std::printf("%lld\n", sum);
}
