import { useEffect, useState } from 'preact/hooks'
import { withQuery, type Query } from './api.js'

const { base = '' } = document.body.dataset

export interface Place {
  section: string
  id?: string
  query: Query
  /** Grows with every navigation, so that a link to the present page loads it again. */
  navigation: number
}

let navigations = 0
let shown = location.pathname + location.search

export function href(path: string, query: Query = {}): string {
  return withQuery(base + path || '/', query)
}

export function hasNavigated(): boolean {
  return navigations > 0
}

export function navigate(url: string): void {
  if (url === shown) history.replaceState(null, '', url)
  else history.pushState(null, '', url)
  scrollTo(0, 0)
  dispatchEvent(new Event('navigated'))
}

/** Changes the address without a navigation, so that Back and a reload come to the same view. */
export function replaceUrl(url: string): void {
  history.replaceState(null, '', url)
  shown = location.pathname + location.search
}

/** Where the address bar points. While it is in use, plain links within the console need no page load. */
export function useLocation(): Place {
  const [place, setPlace] = useState(readPlace)
  useEffect(() => {
    function arrive(): void {
      navigations++
      shown = location.pathname + location.search
      setPlace(readPlace())
    }
    // A jump to an anchor on the same page is not a navigation.
    function onHistoryMove(): void {
      if (location.pathname + location.search !== shown) arrive()
    }
    const listening = new AbortController()
    const { signal } = listening
    addEventListener('navigated', arrive, { signal })
    addEventListener('popstate', onHistoryMove, { signal })
    addEventListener('click', followLink, { signal })
    return () => listening.abort()
  }, [])
  return place
}

function readPlace(): Place {
  const [, section = '', id] = location.pathname.slice(base.length).split('/')
  const query = Object.fromEntries(new URLSearchParams(location.search))
  return { section, id: id ? decodeURIComponent(id) : undefined, query, navigation: navigations }
}

function followLink(event: MouseEvent): void {
  const link =
    event.target instanceof Element
      ? event.target.closest('a:not([hreflang], [rel=external], [target])')
      : null
  const url = link?.getAttribute('href')
  const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey
  if (!url?.startsWith(href('')) || wantsNewTab) return
  event.preventDefault()
  navigate(url)
}
