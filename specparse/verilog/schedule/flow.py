"""A minimum cut by Dinic's method. Edges may be added between cuts, and the flow so far is kept."""

SOURCE, SINK = 0, 1
UNCUTTABLE = 1 << 60


class Network:
    """Edge `e` and its reverse `e ^ 1` are stored together."""

    def __init__(self) -> None:
        self._edges: list[list[int]] = [[], []]
        self._head: list[int] = []
        self._spare: list[int] = []

    def add_vertices(self, count: int) -> int:
        """Gives the number of the first."""
        first = len(self._edges)
        self._edges += ([] for _ in range(count))
        return first

    def add_edge(self, tail: int, head: int, capacity: int = UNCUTTABLE) -> None:
        if tail != SINK and head != SOURCE and tail != head:
            self._edges[tail].append(len(self._head))
            self._edges[head].append(len(self._head) + 1)
            self._head += head, tail
            self._spare += capacity, 0

    def cut(self) -> list[bool]:
        """For each vertex, whether it is on the source's side; that side is as large as can be."""
        while (distances := self._distances_to_sink())[SOURCE] >= 0:
            self._saturate(distances)
        return [distance < 0 for distance in distances]

    def _distances_to_sink(self) -> list[int]:
        edges, head, spare = self._edges, self._head, self._spare
        distances = [-1] * len(edges)
        distances[SINK] = 0
        queue = [SINK]
        for vertex in queue:
            further = distances[vertex] + 1
            for edge in edges[vertex]:
                if spare[edge ^ 1] and distances[head[edge]] < 0:
                    distances[head[edge]] = further
                    if head[edge] != SOURCE:
                        queue.append(head[edge])
        return distances

    def _saturate(self, distances: list[int]) -> None:
        """Fills every path on which each step after the first is one nearer the sink."""
        edges, head, spare = self._edges, self._head, self._spare
        tried = [0] * len(edges)
        for first in edges[SOURCE]:
            path, vertex = [first], head[first]
            while path and spare[first] and distances[vertex] >= 0:
                if vertex == SINK:
                    del path[self._push(path) + 1 :]
                    vertex = head[path.pop() ^ 1]
                    continue
                leaving, nearer = edges[vertex], distances[vertex] - 1
                for position in range(tried[vertex], len(leaving)):
                    edge = leaving[position]
                    if spare[edge] and distances[head[edge]] == nearer and head[edge] != SOURCE:
                        tried[vertex] = position
                        path.append(edge)
                        vertex = head[edge]
                        break
                else:
                    distances[vertex] = -1
                    vertex = head[path.pop() ^ 1]

    def _push(self, path: list[int]) -> int:
        """Sends all that a path can take, and gives the position of the first edge filled."""
        spare = self._spare
        capacities = [spare[edge] for edge in path]
        amount = min(capacities)
        for edge in path:
            spare[edge] -= amount
            spare[edge ^ 1] += amount
        return capacities.index(amount)
