//! Every fitted number, with its unit and what it was fitted on. None of them can change an answer.
//!
//! *Work* is the unit of cost: a model of time, in roughly nanoseconds, that is the same on every machine.
//! Each engine states its model where it adds work up, and takes the coefficients from here.
//!
//! | Basis | Fitted on |
//! |---|---|
//! | `Profile` | profiles of the ordinary benchmark's rows |
//! | `Broad` | the set `fit` of the broad benchmark. `cargo xtask calibrate` refits these, and rewrites their lines |
//! | `Estimates` | the rows of `cargo xtask bench --estimates` |
//! | `Bound` | nothing: it caps an overhead, and any value of its order would do |

macro_rules! tuning {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:literal, $unit:literal, $basis:ident;)+) => {
        /// The table.
        pub struct Tuning {
            $(
                $(#[doc = $doc])+
                #[doc = concat!("\n\nUnit: ", $unit, ". Basis: `", stringify!($basis), "`.")]
                pub $name: $type,
            )+
        }

        /// The values in force.
        #[cfg(not(feature = "calibrate"))]
        pub const TUNING: Tuning = Tuning { $($name: $value),+ };

        /// The values in force. The variable `PAVANE_TUNING_name` replaces that of `name`.
        #[cfg(feature = "calibrate")]
        pub static TUNING: std::sync::LazyLock<Tuning> = std::sync::LazyLock::new(|| Tuning {
            $($name: std::env::var(concat!("PAVANE_TUNING_", stringify!($name)))
                .map_or($value, |text| text.parse().expect("a value has its entry's type"))),+
        });
    };
}

tuning! {
    // Limits

    /// A loop looks at its limits this often.
    check_work: u64 = 1_000_000, "work", Bound;
    /// What reading or writing a matrix is taken to cost, for the sake of those looks.
    entry_work: usize = 20, "work an entry", Bound;

    // links

    /// A link updated, or two items scanned.
    links_step_work: u64 = 4, "work a step", Profile;
    /// A node, apart from its steps.
    links_node_work: u64 = 50, "work a node", Profile;
    /// Copying what is left of a problem.
    links_residual_steps: u64 = 4, "steps an entry", Profile;
    /// After so many items, a forced move ends the search for a dead one. That keeps a long chain of forced
    /// moves linear.
    links_look_for_dead: u64 = 64, "items", Bound;
    /// So a node is taken to scan no more than this.
    links_longest_scan: u64 = 16_384, "items", Profile;
    /// A shuffled search takes or bars one of an item's first so many options.
    links_shuffled_options: usize = 256, "options", Bound;

    // bits

    /// Encoding a problem.
    bits_load_work: u64 = 8, "work an entry", Profile;
    /// Queueing a node.
    bits_node_work: u64 = 4, "work a node", Profile;
    /// Transposing one word of a batch's states.
    batch_word_work: usize = 400, "work a word", Profile;
    /// Comparing a goal with the scarcest so far, in a batch.
    batch_goal_work: usize = 14, "work a goal", Profile;
    /// A batch does so many vector operations in a unit of work.
    batch_operations: usize = 4, "operations a unit of work", Profile;
    /// A subtree is flooded if it is forecast to have at most this many nodes.
    flood_nodes: f64 = 60_000.0, "nodes", Profile;
    /// The same in a quick probe.
    quick_flood_nodes: f64 = 3000.0, "nodes", Profile;
    /// With no good forecast, a flood gives up once so many nodes are waiting, since most such floods are at
    /// the top of a large tree.
    blind_flood_width: usize = 512, "nodes", Profile;
    /// A flood that gives up is taken to have seen one part in so many of its subtree.
    abandoned_flood_parts: u64 = 8, "parts", Profile;
    /// What is left of the weight of earlier subtrees, when one more at their depth is measured.
    subtree_size_fade: f64 = 0.95, "share", Profile;
    /// The look-ahead is repeated while it drops more than one in this many options.
    prune_again: usize = 5, "options", Profile;
    /// Lists at least this long on average are counted roughly.
    rough_count_from: usize = 48, "options", Profile;
    /// With more rounds of nodes waiting than this, the newest go first, which keeps the queue in the cache.
    long_queue: usize = 8, "rounds", Profile;

    // From links to bits

    /// Setting `bits` up costs about as much as a subtree of so many nodes.
    handover_nodes: u64 = 100, "nodes", Profile;
    /// No smaller subtree is looked at, however costly its nodes.
    handover_least_nodes: u64 = 16, "nodes", Profile;
    /// A node of more work is costly.
    costly_node_work: u64 = 1000, "work", Profile;
    /// A costly node counts as so many.
    costly_node_weight: u64 = 6, "nodes", Profile;
    /// The most that earlier savings may pay for later losses.
    handover_credit: f64 = 2e6, "work", Bound;
    /// After losing this much, `links` keeps larger subtrees.
    handover_debt: f64 = 1e5, "work", Profile;
    /// `bits` is not asked to take a larger problem.
    handover_entries: usize = 150_000, "entries", Bound;
    /// A fresh count looks this often at whether to start again on `bits`.
    fresh_look_nodes: u64 = 32, "nodes", Profile;
    /// After so many nodes it no longer does.
    fresh_nodes: u64 = 512, "nodes", Profile;

    // Searches

    /// A search this short ends sooner than a choice of engine would be made.
    trial_work: u64 = 100_000, "work", Profile;
    /// And this much more, since setting up takes longer too.
    trial_entry_work: u64 = 10, "work an entry", Profile;
    /// The shortest run between restarts, beyond one way down the tree.
    restart_work: u64 = 2_000_000, "work", Profile;
    /// The most for the exact count at the end of a probe.
    probe_leaf_work: u64 = 300_000, "work", Profile;
    /// A count that takes less than one part in so many of that lets the next probe count higher up.
    probe_leaf_parts: u64 = 32, "parts", Profile;
    /// A probe is cut short after this much.
    longest_probe: u64 = 100_000_000, "work", Bound;
    /// A quick probe is also cut short where it stands for so many subtrees, since no search of them would end.
    hopeless_subtrees: f64 = 1e30, "subtrees", Bound;
    /// A probe is charged at least this much, so that a budget for probes always runs out.
    least_probe_work: u64 = 100, "work", Bound;
    /// Quick probes put a search on `bits` at about this many times its work.
    quick_probe_bias: f64 = 2.0, "factor", Profile;

    // Pivots

    /// A subtree is reduced by symmetry again only if it has about this share of the work. Each costs a start.
    reduce_again_share: f64 = 0.15, "share", Profile;
    /// What an option leaves cannot make up for more than so many times the fewest orbits.
    pivot_orbit_slack: f64 = 3.0, "factor", Profile;
    /// So many pivots are rated.
    rated_pivots: usize = 16, "pivots", Bound;
    /// Each is rated by so many of its options.
    rated_options: usize = 12, "options", Bound;
    /// The share of a search that may go on probing its pivots.
    pivot_probe_share: f64 = 0.03, "share", Profile;
    /// And the most.
    most_pivot_work: f64 = 2e9, "work", Bound;
    /// With less than this for each, probes tell pivots apart worse than their rating does.
    least_pivot_work: f64 = 2e8, "work", Profile;
    /// So many pivots are probed at most.
    probed_pivots: usize = 6, "pivots", Bound;
    /// The best-rated pivot is taken to cost this share of what its probes say, so that luck seldom ousts it.
    favourite_pivot_discount: f64 = 0.75, "share", Profile;

    // Puzzles

    /// Where cells may stay empty, greedy packings are tried until they have looked at about so many placements.
    greedy_looks: usize = 4_000_000, "placements", Bound;
    /// And at most so often.
    greedy_attempts: usize = 50, "attempts", Bound;
    /// Each attempt leaves half a touching side more to chance, up to so many halves.
    greedy_noise: u64 = 6, "half sides", Profile;
    /// What is spent on finding out whether flips would help.
    flips_work: u64 = 100_000_000, "work", Bound;

    // The order of a sweep

    /// Rating an order that is given.
    given_order_work: usize = 4, "work an entry", Profile;
    /// Finding and rating an order.
    found_order_work: usize = 30, "work an entry", Profile;
    /// The rating is rough, so a given order counts as this share of it.
    given_order_discount: f64 = 0.5, "share", Profile;
    /// What a global item adds to the width of every frontier.
    global_item_width: f64 = 0.25, "bits", Profile;
    /// An item may be global if it shares options with more than one in so many of the items.
    global_item_reach: usize = 3, "items", Profile;
    /// Only so many items of an option count as neighbours, which keeps the time linear.
    most_neighbours: usize = 16, "items", Bound;
    /// Rounds of averaging, which straighten the fronts along the axis.
    axis_smoothing: usize = 6, "rounds", Profile;
    /// How strongly the middle one of three greedy orders is held to the axis.
    axis_pull: f64 = 1.5, "mean options of an item, a step", Profile;
    /// The strongest.
    strong_axis_pull: f64 = 4.0, "mean options of an item, a step", Profile;
    /// The weakest.
    weak_axis_pull: f64 = 0.5, "mean options of an item, a step", Profile;

    // The build of a sweep

    /// Laying a matrix out.
    layout_entry_work: u64 = 40, "work an entry", Profile;
    /// And this much more.
    layout_level_work: u64 = 200, "work a level", Profile;
    /// Moving the window on to a level.
    window_level_work: usize = 150, "work", Profile;
    /// Looking ahead from a state, or setting the window up for a cell.
    look_work: usize = 20, "work", Profile;
    /// And this much more for each block of the window, or word of its masks.
    look_block_work: usize = 8, "work a block", Profile;
    /// Finding a state in its table.
    edge_work: usize = 30, "work an edge", Profile;
    /// A level with more states is sorted, so that like states lie together.
    sorted_level: usize = 256, "states", Profile;
    /// Sorting it.
    sort_work: u64 = 50, "work a state", Profile;
    /// Turning the edges that were met into a graph.
    graph_work: f64 = 40.0, "work an edge", Profile;
    /// The most that is held meanwhile.
    graph_bytes: f64 = 20.0, "bytes an edge", Profile;

    // The passes of a sweep

    /// The pruning that starts a pass.
    first_prune_work: f64 = 7.0, "work an edge", Profile;
    /// Any later pruning.
    prune_work: f64 = 8.0, "work an edge", Profile;
    /// Compiling a leaf.
    compile_work: f64 = 20.0, "work an edge", Profile;
    /// Evaluating it for 64 subsets.
    evaluate_work: f64 = 6.0, "work an edge", Profile;
    /// A graph with more edges outgrows the caches.
    cached_edges: u64 = 131_072, "edges", Profile;
    /// All of that work then grows by this share with each doubling.
    slower_each_doubling: f64 = 0.4, "share", Profile;
    /// Up to this factor.
    slowest_passes: f64 = 4.0, "factor", Profile;
    /// The edges at each depth of the tree of subsets, against those at the depth before.
    subset_growth: f64 = 1.82, "factor", Profile;
    /// What a mirror divides the passes' work by.
    mirror_saving: f64 = 1.8, "factor", Profile;
    /// No pass is made shorter.
    shortest_pass: f64 = 2e6, "work", Bound;
    /// The passes are made as many as keep their work within this factor of the least.
    pass_overhead: f64 = 1.1, "factor", Bound;
    /// Passes of more work in all are numbered by `sharing_pieces` pieces whatever that costs.
    shared_passes_work: f64 = 1e9, "work", Bound;
    /// That gives enough passes for all threads.
    sharing_pieces: usize = 8, "pieces", Bound;
    /// The pieces are ranked by about so many edges.
    ranking_edges: usize = 100_000, "edges", Bound;
    /// The lanes fetch a value so many edges before its use.
    fetch_ahead: usize = 12, "edges", Profile;
    /// They do so where a circuit has more slots than fit in the cache.
    cached_slots: usize = 2048, "slots", Profile;
}
