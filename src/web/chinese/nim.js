// The Simplified Chinese for the scripts of the Nim tab, with the English as its key.

export const NIM_TEXTS = {
  "{} has changed since you chose it. Choose it again.": "{} 在你选择之后有改动，请重新选择。",
  "This is not plain text. Save the file as UTF-8, and do not compress it.":
    "这不是纯文本。请把文件存为 UTF-8，并且不要压缩。",
  "Only whole numbers from 0 up belong here, with spaces between.": "这里只能有非负整数，用空格分开。",
  "A number can be at most 10^18.": "数字最大为 10^18。",
  "There are no numbers. Give the number of cases, and then the cases.":
    "里面没有数字。请先写数据组数，再写各组数据。",
  "The file ends too early. Add the missing numbers, or correct the number of cases or a case's size.":
    "文件提前结束了。请补上缺少的数，或改正数据组数或某一组的大小。",
  "The file goes on after its last case. Remove the rest, or correct the number of cases or a case's size.":
    "最后一组数据之后还有内容。请删去多余的数，或改正数据组数或某一组的大小。",
  "The first number must be the number of cases, and can be at most 1,000,000.":
    "第一个数须是数据组数，最多为 1,000,000。",
  "This case is too large to work out here.": "这一组数据太大，这里算不出来。",
  "There is no rule “{}”. Choose one from the list of rules, as in “bash:3 7”.":
    "没有“{}”这种规则。请从规则一览中选一种，例如“bash:3 7”。",
  "That is too large to work out here. Try smaller numbers, or fewer.":
    "规模太大，这里算不出来。请把数字改小或减少。",
  "The edge {}-{} does not reach the ground.": "边 {}-{} 没有连到地面。",
  "There is no node {}. Give it a line of its own.": "没有节点 {}。请为它单独写一行。",
  "With a cycle in reach there can be only one token.": "能走到环上时，只能有一枚棋子。",
  "A move must be allowed at least one heap.": "每一手至少要允许动一堆。",
  "Line {}:": "第 {} 行：",
  "That is no rule. Give one such as bash:3.": "这不是规则。请输入 bash:3 这样的规则。",
  "Rows, one per line": "各行的石子，每行占一行",
  "Heaps, one per line: a rule, then a size": "每堆占一行：先写规则，再写石子数",
  "Arrows: a node on each line, then where it leads": "有向边：每行先写一个节点，再写它通向哪里",
  "Edges, such as 0-1": "各条边，例如 0-1",
  "Give a number.": "请输入一个数。",
  "This game has exactly two heaps.": "这个游戏正好有两堆石子。",
  "The link says “{}” for the checkbox. Is that yes or no?": "链接给复选框的值是“{}”。是要勾选，还是不勾选？",
  "Put each rule on a line of its own, with its sizes after it.": "请把每种规则单独写一行，后面跟石子数。",
  "Write “{}” as a rule and then a size, such as “subtraction:1,3,4 7”.":
    "请把“{}”写成先规则、后石子数，例如“subtraction:1,3,4 7”。",
  "Heaps, with spaces between": "各堆的石子数，用空格分开",
  "Classic Nim": "经典尼姆",
  "Take any number of stones from one heap. Whoever takes the last stone wins.":
    "从一堆中取走任意多颗石子。取走最后一颗的人获胜。",
  "Misère Nim": "反常尼姆",
  "Take any number of stones from one heap. Whoever takes the last stone loses.":
    "从一堆中取走任意多颗石子。取走最后一颗的人输。",
  "Matrix Nim": "矩阵尼姆",
  "Take any stones from the cells of one row. Whoever takes the last stone wins.":
    "从同一行的格子里取走任意石子。取走最后一颗的人获胜。",
  "Calendar Nim": "日历尼姆",
  "Push stones from one cell to the next cell right or down. Whoever cannot move loses.":
    "把一个格子里的石子推到右边或下边的格子。无法行动的人输。",
  "Staircase Nim": "阶梯尼姆",
  "Push stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses.":
    "把一级台阶上的石子推到下一级。第 0 级是地面。无法行动的人输。",
  "Steps, from the floor up": "各级台阶的石子数，从地面往上",
  "Wythoff's game": "威佐夫博弈",
  "Take any number from one of two heaps, or the same number from both. Whoever takes the last stone wins.":
    "从两堆中的一堆取任意多颗，或从两堆取同样多颗。取走最后一颗的人获胜。",
  "Moore's Nim": "摩尔尼姆",
  "Take any numbers of stones from several heaps at once. Whoever takes the last stone wins.":
    "一次可以从好几堆中各取任意多颗。取走最后一颗的人获胜。",
  "The most heaps in one move": "一次最多动几堆",
  "Fibonacci Nim": "斐波那契尼姆",
  "Take up to twice what was just taken, and not all on the first move. Whoever takes the last stone wins.":
    "最多取对方上一次的两倍，第一手不能取完。取走最后一颗的人获胜。",
  "Stones": "石子数",
  "The most to take now. Empty on the first move": "这一手最多取几颗。第一手请留空",
  "Sum of heap games": "多堆组合游戏",
  "Move in one heap, by that heap's rule.": "选一堆，按那一堆的规则行动。",
  "Misère: whoever moves last loses": "反常规则：走最后一手的人输",
  "Euclid's game": "欧几里得游戏",
  "Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.":
    "从较大的一堆中取走较小一堆的整数倍。取空一堆的人获胜。",
  "Tokens on a graph": "有向图游戏",
  "Move one token along an arrow. Whoever cannot move loses. With a cycle, one token can also draw.":
    "沿箭头移动一枚棋子。无法行动的人输。图中有环时只能有一枚棋子，而且可能是和棋。",
  "The nodes with a token": "放有棋子的节点",
  "Green Hackenbush": "删边游戏",
  "Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.":
    "剪断一条边，不再连着地面的部分随之掉落。剪断最后一条边的人获胜。",
  "The nodes on the ground": "地面上的节点",
  "Whoever moves last loses.": "走最后一手的人输。",
  "Whoever moves last wins.": "走最后一手的人获胜。",
  "Number the nodes below {}.": "节点编号须小于 {}。",
  "What does “{}” mean? Write “0: 1 2” for the arrows from 0, or “0->1, 1->2”.":
    "“{}”是什么意思？从 0 出发的边请写成“0: 1 2”，或写成“0->1, 1->2”。",
  "What does “{}” mean? Give each edge as its two nodes, as in “0-1 1-2”.":
    "“{}”是什么意思？每条边请写出两端的节点，例如“0-1 1-2”。",
  "Is “{}” the numbers of nodes and lines? Then delete it. If not, write a colon after its first node.":
    "“{}”是节点数和边数吗？是的话请删掉；不是的话，请在第一个节点后面加上冒号。",
  "This link names no game.": "这个链接没有指明游戏。",
  "This link names the game “{}”, which does not exist.": "链接里的游戏“{}”不存在。",
  "This link gives “{}”, which this game lacks.": "链接里有“{}”，但这个游戏没有这一项。",
  "{} has only {}.": "{}只有 {} 颗。",
  "Mark some stones first.": "请先选中一些石子。",
  "Heap {}": "第 {} 堆",
  "Take from one heap, or the same number from both.": "只能从一堆中取，或从两堆取同样多颗。",
  "Take from at most {} of the heaps.": "最多只能从 {} 堆中取。",
  "Take a multiple of the smaller heap from the larger one.": "请从较大的一堆中取走较小一堆的整数倍。",
  "Take at most {}.": "最多取 {} 颗。",
  "Step {}": "第 {} 级",
  "Stones on step 0 stay there.": "第 0 级的石子不能再动。",
  "Take from one row only.": "只能从同一行中取。",
  "Direction": "方向",
  "To the right": "向右",
  "Down": "向下",
  "There is no cell that way.": "那个方向没有格子。",
  "To split a heap, also say how many stones to put aside. To take none, type 0 for that heap.":
    "要拆分一堆，请再填分出去几颗。若一颗也不取，请在那一堆填 0。",
  "The rule {} does not allow that move.": "规则 {} 不允许这样走。",
  "A dot under the line is a heap of value 0, which is lost by itself under normal play.":
    "横线下的点表示 SG 值为 0：按常规规则，单独这一堆先手必败。",
  "No period is proved for these values.": "尚未证明这些值有周期。",
  "From size {} on, the values repeat with a period of {}.": "从 {} 颗起，SG 值以 {} 为周期重复。",
  "That is beyond this plot.": "这超出了图的范围。",
  "Each shaded band is one period.": "每个色带是一个周期。",
  "“{}” is not a whole number from 0 up.": "“{}”不是非负整数。",
  "Is “{}” part of the number before it? Write each number without spaces.":
    "“{}”是前一个数的一部分吗？一个数中间请不要加空格。",
  "Is {} one number or several? Write {} or {}.": "{} 是一个数还是几个数？请写成 {} 或 {}。",
  "Give one number, not several.": "请只输入一个数。",
  "Is that one row or several? Put each row on a line of its own.":
    "这是一行还是几行？请把每一行单独写一行。",
  "Row {} is not as long as row 0. Give every row the same length.":
    "第 {} 行与第 0 行长度不同。每一行须一样长。",
  "The xor of the heaps decides.": "胜负取决于各堆的异或和。",
  "Each row plays like one Nim heap of all its stones.": "每一行相当于一个尼姆堆，大小是这一行的石子总数。",
  "Only cells an odd number of pushes from the bottom right corner count.":
    "只有离右下角奇数步的格子才算数。",
  "Stones that are pushed there can be pushed straight off again.": "推到那里的石子可以马上再推走。",
  "Only the odd steps count.": "只有奇数级台阶才算数。",
  "Fuse the nodes of each cycle, and the whole ground, into one.":
    "把每个环上的节点缩成一点，整个地面也缩成一点。",
  "A loop is then worth 1, and a branch 1 more than the xor of all that stands on it.":
    "此时每个自环的值是 1，每根树枝的值是它上面各部分的异或和加 1。",
  "The xor of what stands on the ground decides.": "胜负取决于地面上各部分的异或和。",
  "No move is left, so the player to move has lost.": "已经无步可走，所以先手输了。",
  "No move is left. The other player moved last, so the player to move has won.":
    "已经无步可走。最后一手是对方走的，所以先手赢了。",
  "So the player to move wins.": "所以先手必胜。",
  "The xor is {}.": "异或和是 {}。",
  "{} = {}.": "{} = {}。",
  " xor ": " ⊕ ",
  "So the player to move loses: every move changes the xor, and the other player can restore the 0.":
    "所以先手必败：怎么走都会改变异或和，而对方总能把它变回 0。",
  "That leaves {} = 0.": "这样就剩下 {} = 0。",
  "That makes the xor 0.": "这样异或和就变成 0。",
  "That is not 0.": "它不是 0。",
  "Once nothing is above 1, the player to move loses exactly if the number of 1s is odd.":
    "当没有一项大于 1 时，先手必败当且仅当 1 的个数是奇数。",
  "While two or more are above 1, the xor decides.": "只要至少有两项大于 1，胜负就取决于异或和。",
  "So the player to move loses.": "所以先手必败。",
  "The other player restores the 0 until just one is above 1, and then leaves an odd number of 1s.":
    "对方每次都把异或和变回 0，直到只剩一项大于 1，然后留下奇数个 1。",
  "The values are {}.": "各堆的 SG 值是 {}。",
  ", ": "，",
  "The number of 1s is {}.": "这里有 {} 个 1。",
  "Then an odd number of the values are 1, and none is larger.": "这样 SG 值中就有奇数个 1，没有更大的。",
  "That leaves an odd number of 1s, and nothing larger.": "这样就剩下奇数个 1，没有更大的。",
  "A heap's value is the least value that no move from it leaves.":
    "一堆的 SG 值，是它走一步到不了的最小 SG 值。",
  "These rules play like misère Nim on the values.": "这些规则相当于在 SG 值上玩反常尼姆。",
  "Under misère play the values do not decide these rules, so every line was searched to its end.":
    "在反常规则下，SG 值不能决定这些规则的胜负，所以每种变化都搜索到了终局。",
  "One move leaves the other player no winning reply.": "有一种走法让对方没有制胜的应手。",
  "After each move the other player has a winning one, so the player to move loses.":
    "无论怎么走，对方都有制胜的应手，所以先手必败。",
  "Each plays like a Nim heap of that size.": "每一堆都相当于一个那么大的尼姆堆。",
  "Misère Kayles is lost when the xor of the values is 0, but nine families of positions are the other way round.":
    "在反常开勒斯游戏中，SG 值的异或和为 0 时先手必败，但有九类局面正好相反。",
  "This position is in one of the nine.": "这个局面属于那九类之一。",
  "This position is in none of the nine.": "这个局面不属于那九类。",
  "A pair is lost exactly if its smaller heap is the difference times the golden ratio, rounded down.":
    "先手必败，当且仅当较小的一堆等于两堆之差乘以黄金比再向下取整。",
  "{} × 1.618… rounds down to {}.": "{} × 1.618… 向下取整是 {}。",
  "That leaves {} and {}.": "这样就剩下 {} 和 {}。",
  "This pair is not one of those.": "这两堆不是这样。",
  "{} is a multiple of {}.": "{} 是 {} 的倍数。",
  "With heaps a > b, the player to move loses exactly if a × a < b × (a + b).":
    "设两堆为 a > b，先手必败当且仅当 a × a < b × (a + b)。",
  "Here {0} × {0} = {1}, and {2} × {3} = {4}.": "这里 {0} × {0} = {1}，而 {2} × {3} = {4}。",
  "That makes every count a multiple of {}.": "这样每一列的个数都是 {} 的倍数。",
  "Write the heaps in binary, and count the 1s in each column.": "把各堆写成二进制，数一数每一列有几个 1。",
  "A position is lost exactly if every count is a multiple of {}.":
    "先手必败，当且仅当每一列的个数都是 {} 的倍数。",
  "From the left, the counts are {}.": "从左到右，个数是 {}。",
  "Write the heap as a sum of Fibonacci numbers that are not neighbours.":
    "把石子数写成互不相邻的斐波那契数之和。",
  "{} is one itself.": "{} 本身就是斐波那契数。",
  "The player to move wins exactly if they may take the smallest term.":
    "先手必胜，当且仅当能取走最小的一项。",
  "That is {}, and the limit is {}.": "最小的一项是 {}，而最多能取 {}。",
  "node {} has {}": "节点 {} 的值是 {}",
  "A node's value is the least that none of its arrows leads to.":
    "节点的 SG 值，是它的各条出边都到不了的最小值。",
  "Here {}.": "这里{}。",
  "A token plays like a Nim heap of its node's value.": "每枚棋子相当于一个尼姆堆，大小是所在节点的值。",
  "Node {} is won in {}.": "节点 {} 在 {}后获胜。",
  "Node {} is lost in {}.": "节点 {} 在 {}后落败。",
  "Node {} is a draw.": "节点 {} 是和棋。",
  "The token can reach a cycle, so work backward.": "棋子能走到环上，所以要从终局倒推。",
  "A node is won if an arrow leads to a lost node, lost if all lead to won nodes, and otherwise a draw.":
    "有边通向必败节点的是必胜节点，所有边都通向必胜节点的是必败节点，其余都是和棋。",
  "The best move: {}.": "最佳走法：{}。",
  "Node {} has no token.": "节点 {} 上没有棋子。",
  "Choose a move first.": "请先选一种走法。",
  "A loop or a branch": "自环或树枝",
  "Value of token {}": "棋子 {} 的 SG 值",
  "Value of heap {}": "第 {} 堆的 SG 值",
  "Row {}": "第 {} 行",
  "The player to move wins": "先手必胜",
  "The player to move loses": "先手必败",
  "It is a draw": "和棋",
  "nimcat's move: {}.": "nimcat 的走法：{}。",
  "Mark your move below, and then play it.": "在下面选好走法，再按“走这一步”。",
  "No move is left.": "已经无步可走。",
  "nimcat wins.": "nimcat 赢了。",
  "step {}": "第 {} 级",
  "Cut edge {}, between nodes {} and {}": "剪断第 {} 条边（节点 {} 和 {} 之间）",
  "Move token {} from node {} to node {}": "把棋子 {} 从节点 {} 移到节点 {}",
  "Push {} from {} to {}": "把 {} 颗从 {} 推到 {}",
  "{} from {}": "{1} 的 {0} 颗",
  "Take {}": "取走 {}",
  " and ": " 和 ",
  "Take all of heap {}": "取完第 {} 堆",
  "Leave {} in place of heap {}": "把第 {1} 堆变成 {0}",
  "{} from heap {}": "第 {1} 堆的 {0} 颗",
  "This opens the same position.": "这个链接会打开同一个局面。",
  "Paste an input file of {}": "粘贴 {} 的输入文件",
  "The output for {}": "{} 的输出",
  "The output for the pasted text": "所粘贴文本的输出",
  "Choose…": "请选择…",
  "Move": "走法",
  "The position as a picture": "局面示意图",
  "{}: how many": "{}：几颗",
  "{}: mark {}": "{}：选中 {} 颗",
  "This position is too large to play by hand.": "这个局面太大，不便手动对弈。",
  "The values of the heaps from 0 up: {}": "从 0 颗起各堆的 SG 值：{}",
  "A heap of {} has the value {}": "{} 颗的一堆，SG 值是 {}",
  "Size {}": "{} 颗",
  "Highest value: {}": "最大值：{}",
  "Why": "理由",
  "The xor in binary": "二进制异或",
  "Winning moves": "制胜走法",
  "Some winning moves": "部分制胜走法",
  "Xor": "异或",
};
