// LightOJ 1393 the way contest solutions read their input: one scanf for each number.
#include <cstdio>

int main() {
    int cases = 0;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int number = 1; number <= cases; number++) {
        int rows = 0, cols = 0, nim_sum = 0;
        if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
        for (int cell = 0; cell < rows * cols; cell++) {
            int stones = 0;
            if (std::scanf("%d", &stones) != 1) return 1;
            int steps_to_corner = (rows - 1 - cell / cols) + (cols - 1 - cell % cols);
            if (steps_to_corner % 2 == 1) nim_sum ^= stones;
        }
        std::printf("Case %d: %s\n", number, nim_sum != 0 ? "win" : "lose");
    }
}
