% Directed graphs. A graph is an ordered list of Vertex-Neighbours, where Neighbours is an ordered
% set, and an edge is From-To.
%
%     ?- vertices_edges_to_ugraph([], [shirt-tie, tie-jacket], Graph), top_sort(Graph, Order).

:- module(ugraphs, [
    vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3, add_vertices/3,
    del_vertices/3, add_edges/3, del_edges/3, transpose_ugraph/2, ugraph_union/3, complement/2,
    compose/3, reachable/3, transitive_closure/2, top_sort/2, top_sort/3, connect_ugraph/3
]).

:- follows_dialect.

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph): Graph has these vertices, these edges and their ends.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    must_be(list, Vertices),
    must_be(list(pair), Edges),
    pairs_keys_values(Edges, Starts, Ends),
    append([Vertices, Starts, Ends], Mentioned),
    sort(Mentioned, All),
    sort(Edges, Sorted),
    foldl(take_row, All, Graph, Sorted, []).

take_row(Vertex, Vertex-Neighbours, Edges, Rest) :- take_ends(Edges, Vertex, Neighbours, Rest).

take_ends(Edges, Vertex, Ends, Rest) :-
    (   Edges = [From-To|Others], From == Vertex
    ->  Ends = [To|Later],
        take_ends(Others, Vertex, Later, Rest)
    ;   Ends = [],
        Rest = Edges
    ).

%! vertices(+Graph, -Vertices): The vertices, in order.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges): The edges as From-To, in order.
edges(Graph, Edges) :- foldl(row_edges, Graph, Edges, []).

row_edges(From-Neighbours, Edges, Rest) :- foldl(edge_from(From), Neighbours, Edges, Rest).

edge_from(From, To, [From-To|Edges], Edges).

%! neighbours(+Vertex, +Graph, -Neighbours): Where the edges from Vertex end; fails if it is no vertex.
neighbours(Vertex, [Key-Ends|Graph], Neighbours) :-
    (   Key == Vertex
    ->  Neighbours = Ends
    ;   neighbours(Vertex, Graph, Neighbours)
    ).

%! neighbors(+Vertex, +Graph, -Neighbours): The same as neighbours/3.
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! ugraph_union(+Graph1, +Graph2, -Union): Union has the vertices and edges of either graph.
ugraph_union(Graph1, Graph2, Union) :-
    append(Graph1, Graph2, Rows),
    keysort(Rows, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(map_row(ord_union), Groups, Union).

map_row(Goal, Vertex-Old, Vertex-New) :- call(Goal, Old, New).

%! add_vertices(+Graph0, +Vertices, -Graph): Adds vertices with no edges.
add_vertices(Graph0, Vertices, Graph) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph0, Added, Graph).

%! add_edges(+Graph0, +Edges, -Graph): Adds edges, and their ends as vertices.
add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph0, Added, Graph).

%! del_vertices(+Graph0, +Vertices, -Graph): Removes vertices, and every edge that touches one.
del_vertices(Graph0, Vertices, Graph) :-
    sort(Vertices, Distinct),
    pairs_keys(Pairs, Distinct),
    ord_list_to_assoc(Pairs, Removed),
    convlist(row_without(Removed), Graph0, Graph).

row_without(Removed, Vertex-Neighbours, Vertex-Kept) :-
    \+ is_key(Removed, Vertex),
    exclude(is_key(Removed), Neighbours, Kept).

is_key(Table, Vertex) :- get_assoc(Vertex, Table, _).

%! del_edges(+Graph0, +Edges, -Graph): Removes edges, and keeps every vertex.
del_edges(Graph0, Edges, Graph) :-
    edges(Graph0, Old),
    sort(Edges, Removed),
    ord_subtract(Old, Removed, Kept),
    with_edges(Graph0, Kept, Graph).

with_edges(Graph0, Edges, Graph) :-
    vertices(Graph0, Vertices),
    vertices_edges_to_ugraph(Vertices, Edges, Graph).

%! transpose_ugraph(+Graph, -Transposed): Turns every edge round.
transpose_ugraph(Graph, Transposed) :-
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    with_edges(Graph, Turned, Transposed).

%! complement(+Graph, -Complement): Joins two different vertices just where Graph does not.
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(complement_row(Vertices), Graph, Complement).

complement_row(Vertices, Vertex-Neighbours, Vertex-Strangers) :-
    ord_add_element(Neighbours, Vertex, Known),
    ord_subtract(Vertices, Known, Strangers).

%! compose(+First, +Second, -Graph): An edge of Graph is an edge of First and then one of Second.
compose(First, Second, Graph) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Wider),
    ord_list_to_assoc(Second, Table),
    maplist(map_row(one_step(Table)), Wider, Graph).

one_step(Table, Starts, Ends) :-
    convlist(neighbours_in(Table), Starts, Sets),
    ord_union(Sets, Ends).

neighbours_in(Table, Vertex, Neighbours) :- get_assoc(Vertex, Table, Neighbours).

%! reachable(+Vertex, +Graph, -Vertices): Vertex, and every vertex that a path from it reaches.
reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Table),
    reached(Table, [Vertex], Vertices).

%! transitive_closure(+Graph, -Closure): Closure has an edge wherever Graph has a path.
transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Table),
    maplist(map_row(reached(Table)), Graph, Closure).

reached(Table, Starts, Vertices) :-
    empty_assoc(None),
    foldl(visit(Table), Starts, None, Seen),
    assoc_to_keys(Seen, Vertices).

visit(Table, Vertex, Seen0, Seen) :-
    (   get_assoc(Vertex, Seen0, _)
    ->  Seen = Seen0
    ;   put_assoc(Vertex, Seen0, true, Seen1),
        get_assoc(Vertex, Table, Neighbours),
        foldl(visit(Table), Neighbours, Seen1, Seen)
    ).

%! top_sort(+Graph, -Vertices): Orders the vertices so that every edge runs forwards; fails on a cycle.
top_sort(Graph, Vertices) :-
    ord_list_to_assoc(Graph, Table),
    transpose_ugraph(Graph, Incoming),
    maplist(map_row(length), Incoming, Counts),
    ord_list_to_assoc(Counts, Waiting),
    convlist(source, Counts, Sources),
    release(Sources, Table, Waiting, Order),
    same_length(Graph, Order),
    Vertices = Order.

source(Vertex-0, Vertex).

% Waiting counts the edges into each vertex from those that are not yet in the order.
release([], _, _, []).
release([Vertex|Ready0], Table, Waiting0, [Vertex|Order]) :-
    get_assoc(Vertex, Table, Neighbours),
    foldl(arrive, Neighbours, Ready0-Waiting0, Ready-Waiting),
    release(Ready, Table, Waiting, Order).

arrive(Vertex, Ready0-Waiting0, Ready-Waiting) :-
    get_assoc(Vertex, Waiting0, Count, Waiting, Fewer),
    Fewer is Count - 1,
    (   Fewer =:= 0
    ->  Ready = [Vertex|Ready0]
    ;   Ready = Ready0
    ).

%! top_sort(+Graph, ?Tail, -Vertices): As top_sort/2, with Tail after the vertices.
top_sort(Graph, Tail, Vertices) :-
    top_sort(Graph, Order),
    append(Order, Tail, Vertices).

%! connect_ugraph(+Graph0, -Start, -Graph): Adds a number Start, less than every vertex, with an edge to each.
connect_ugraph([], 0, []).
connect_ugraph([Least-Ends|Rows], Start, [Start-Vertices, Least-Ends|Rows]) :-
    vertices([Least-Ends|Rows], Vertices),
    (   number(Least)
    ->  Start is Least - 1
    ;   Start = 0
    ).
