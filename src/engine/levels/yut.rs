//! Yut Nori's levels.
