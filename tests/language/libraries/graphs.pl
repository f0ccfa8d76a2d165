% library(ugraphs).

diamond([a-[b, c], b-[d], c-[d], d-[], z-[]]).
looping([a-[b], b-[a, c], c-[c]]).

succeeds(( vertices_edges_to_ugraph([z, a], [c-d, a-c, b-d, a-b, a-c], Graph), diamond(Graph) )).
raises(vertices_edges_to_ugraph([], [a], _), type_error(pair, a)).
answers(Vs-Es, ( looping(G), vertices(G, Vs), edges(G, Es) ), [[a, b, c]-[a-b, b-a, b-c, c-c]]).
answers(Ns, ( diamond(G), member(V, [a, z, missing]), neighbours(V, G, Ns) ), [[b, c], []]).

answers(G, add_vertices([b-[b]], [c, a, b], G), [[a-[], b-[b], c-[]]]).
answers(G, add_edges([b-[b]], [b-a], G), [[a-[], b-[a, b]]]).
answers(H, ( looping(G), del_vertices(G, [missing, a], H) ), [[b-[c], c-[c]]]).
answers(H, ( looping(G), del_edges(G, [c-c, b-c, x-y], H) ), [[a-[b], b-[a], c-[]]]).

answers(H, ( diamond(G), transpose_ugraph(G, H) ), [[a-[], b-[a], c-[a], d-[b, c], z-[]]]).
answers(H, ( looping(G), complement(G, H) ), [[a-[c], b-[], c-[a, b]]]).
answers(G, compose([a-[b], b-[]], [b-[c], c-[]], G), [[a-[c], b-[], c-[]]]).
answers(G, ugraph_union([a-[b], b-[]], [a-[c], c-[]], G), [[a-[b, c], b-[], c-[]]]).

answers(Vs, ( diamond(G), member(V, [b, missing]), reachable(V, G, Vs) ), [[b, d]]).
answers(H, ( looping(G), transitive_closure(G, H) ), [[a-[a, b, c], b-[a, b, c], c-[c]]]).
answers(H, transitive_closure([a-[b], b-[c], c-[]], H), [[a-[b, c], b-[c], c-[]]]).

succeeds(( diamond(G), top_sort(G, Order), msort(Order, [a, b, c, d, z]), edges(G, Edges),
           forall(member(From-To, Edges), ( append(_, [From|Later], Order), member(To, Later) )) )).
fails(( looping(G), top_sort(G, _) )).
fails(top_sort([a-[a]], _)).
