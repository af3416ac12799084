//! The naive oracle, generated maps and checks shared by tests, fuzz targets and benchmarks.

pub mod checks;
pub mod corpus;
pub mod files;
pub mod level;
pub mod maps;
pub mod oracle;
pub mod saves;
pub mod scenery;
pub mod soak;
pub mod trials;

/// Makes each page of the manual a doc test, so that its code is compiled and run.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme: "README.md",
        agents: "docs/agents.md",
        crowds: "docs/crowds.md",
        queries: "docs/queries.md",
        platformers: "docs/platformers.md",
        recipes: "docs/recipes.md",
        embedded: "docs/embedded.md",
        following: "docs/following.md",
        grids: "docs/grids.md",
        baking: "docs/baking.md",
        obstacles: "docs/obstacles.md",
        editors: "docs/editors.md",
        index: "docs/index.md",
        levels: "docs/levels.md",
        navigator: "docs/navigator.md",
        saving: "docs/saving.md",
        navmeshes: "docs/navmeshes.md",
        searching: "docs/searching.md",
        terrain: "docs/terrain.md",
    }
}
