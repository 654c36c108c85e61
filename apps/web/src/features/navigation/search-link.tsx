import { Link } from '@tanstack/react-router';
import { Search } from 'lucide-react';

export function SearchLink() {
  return (
    <Link to="/search" className="button quiet" aria-label="Search all history" title="Search all history">
      <Search />
    </Link>
  );
}
