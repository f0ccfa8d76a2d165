% library(ugraphs) as SWI-Prolog has it, which checks nothing: it fails for what is not a graph, and
% takes an unbound one to be empty.

:- module('$swi_ugraphs', [
    vertices_edges_to_ugraph/3, vertices/2, edges/2, add_vertices/3, del_vertices/3, add_edges/3,
    transpose_ugraph/2, ugraph_union/3, complement/2, compose/3, reachable/3, transitive_closure/2,
    del_edges/3, top_sort/2, top_sort/3, connect_ugraph/3
]).

graph(Rows) :-
    (   Rows = []
    ->  true
    ;   Rows = [_-_|Others],
        graph(Others)
    ).

vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys(Sorted, _),
    append(Vertices, [], List),
    'standard:vertices_edges_to_ugraph'(List, Sorted, Graph).

vertices(Graph, Vertices) :- graph(Graph), 'standard:vertices'(Graph, Vertices).

edges(Graph, Edges) :- graph(Graph), 'standard:edges'(Graph, Edges).

add_vertices(Graph0, Vertices, Graph) :-
    graph(Graph0),
    'standard:add_vertices'(Graph0, Vertices, Graph).

del_vertices(Graph0, Vertices, Graph) :-
    graph(Graph0),
    'standard:del_vertices'(Graph0, Vertices, Graph).

add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph0, Added, Graph).

del_edges(Graph0, Edges, Graph) :-
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, Removed),
    maplist(row_without(Removed), Graph0, Graph).

row_without(Removed, Vertex-Neighbours, Vertex-Kept) :-
    (   get_assoc(Vertex, Removed, Ends)
    ->  ord_subtract(Neighbours, Ends, Kept)
    ;   Kept = Neighbours
    ).

transpose_ugraph(Graph, Transposed) :- graph(Graph), 'standard:transpose_ugraph'(Graph, Transposed).

ugraph_union(Graph1, Graph2, Union) :-
    graph(Graph1),
    graph(Graph2),
    'standard:ugraph_union'(Graph1, Graph2, Union).

complement(Graph, Complement) :- graph(Graph), 'standard:complement'(Graph, Complement).

compose(First, Second, Graph) :-
    graph(First),
    graph(Second),
    'standard:compose'(First, Second, Graph).

reachable(Vertex, Graph, Vertices) :- graph(Graph), 'standard:reachable'(Vertex, Graph, Vertices).

% A neighbour need not have a row of its own.
transitive_closure(Graph, Closure) :-
    edges(Graph, Edges),
    add_edges(Graph, Edges, Whole),
    'standard:transitive_closure'(Whole, Rows),
    list_to_assoc(Graph, Given),
    include(is_row_of(Given), Rows, Closure).

is_row_of(Table, Vertex-_) :- get_assoc(Vertex, Table, _).

top_sort(Graph, Vertices) :- graph(Graph), 'standard:top_sort'(Graph, Vertices).

top_sort(Graph, Tail, Vertices) :- graph(Graph), 'standard:top_sort'(Graph, Tail, Vertices).

connect_ugraph(Graph0, Start, Graph) :-
    graph(Graph0),
    'standard:connect_ugraph'(Graph0, Start, Graph).
