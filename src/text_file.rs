//! Reading text files as people save them.
